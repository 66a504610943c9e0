# A Tesla coil: branching streamers snap about a metal ball, in a seamless loop.
duration: 3
loop: true
tonemap: aces
bloom: {strength: 0.8, radius: 0.5}
light: {direction: [-1, 1, 1], color: [0.1, 0.1, 0.14], ambient: [0.02, 0.02, 0.03]}

effects: # `fulmen new streamers` shows what else `set` can change
  arcs: {preset: streamers, position: [0, -0.9, 0], set: {lightning.streamers.strands: 11}}

particles:
  metal: {burst: 1, speed: 0, lifetime: forever, blend: opaque, lit: true, color: "#556"}

emitters:
  ball: {kind: metal, mesh: sphere, position: [0, -0.9, 0], size: 0.9}
  rod: {kind: metal, mesh: cube, position: [0, -2.8, 0], size: [0.1, 3, 0.1], angle: [0, 45, 0]}
