game:
  title: Zoë's Grand Prix
  levels: [sprint, yard]
  vehicles: [builtin:car_blue, builtin:motorbike, builtin:horse]
