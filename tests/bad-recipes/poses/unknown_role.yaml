kind: pose
when: { roles: [drivr] }
