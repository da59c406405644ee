kind: palette
colours:
  forgotten: orchid
