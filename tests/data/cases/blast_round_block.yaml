# A blast in a closed room flows round the edges of a block, on a mesh of split tetrahedra.
mesh: {file: blast_round_block.msh}
materials: {air: {eos: ideal_gas, gamma: 1.4}}
initial:
  - {density: 1, pressure: "x^2 + y^2 + z^2 < 0.16 ? 100 : 1"}
boundaries:
  - {type: wall}
time: {end: 0.6}
