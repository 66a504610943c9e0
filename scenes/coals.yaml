# A heap of glowing coals, to put under a fire.
duration: 4
tonemap: aces
bloom: {strength: 0.2, radius: 0.6}
camera: {position: [0, 0.7, 1.3], look_at: [0, 0.03, 0]}

particles:
  heap:
    position: [0, 0.16, 0]
    shape: {type: cone, radius: 0.5, height: -0.17, surface: true}
    speed: 0
    lifetime: forever
    sprite: smoke
    blend: over
    angle: {min: 0, max: 360}

emitters:
  bed: # glows through the cracks between the coals
    kind: heap
    burst: 420
    position: [0, 0.13, 0]
    shape: {type: cone, radius: 0.42, height: -0.13, surface: true}
    size: {min: 0.04, max: 0.1}
    color: {pick: [[0.3, 0.02, 0.002], [1, 0.12, 0.006], [1.6, 0.26, 0.015]]}
    twinkle: {amount: 0.5, rate: {pick: [0.5, 0.75, 1.25]}}
  coals:
    kind: heap
    burst: 800
    size: {min: [0.04, 0.025, 1], max: [0.13, 0.06, 1]}
    angle: {min: -35, max: 35}
    color: {pick: [[0.012, 0.008, 0.007], [0.03, 0.018, 0.014], [0.06, 0.025, 0.012]]}
