extends: tyre_smok
