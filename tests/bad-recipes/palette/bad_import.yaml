kind: palette
import:
  broken: broken.gpl
  other: swatches.aco
