# Six unlike vehicles on the demo's stage, each at the default pace.
extends: builtin:outdoors
tracks: [builtin:stage]
race:
  interval: 12 s
  racers:
    saloon: { use: builtin:car }
    estate: { use: builtin:safari }
    motorbike: { use: builtin:motorbike }
    hatchback: { use: hatchback }
    coupe: { use: supra }
    lorry: { use: six_wheeler }
