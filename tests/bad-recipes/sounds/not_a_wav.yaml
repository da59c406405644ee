kind: sound
nodes:
  text: { player: { file: not_a_wav.yaml } }
output: text
