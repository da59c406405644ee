extends: tyre_smoke
modules:
  steady: { by: slipp }
  air: { by: slip }
  fade: { opacity: [0, 2] }
