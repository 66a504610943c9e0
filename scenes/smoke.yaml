# A plume of smoke that billows upwards and leans into the wind, in a seamless loop.
duration: 6
loop: true
shutter: 0
bloom: 0
light: {direction: [-0.75, 0.6, 0.25], color: [1, 0.95, 0.88], ambient: [0.16, 0.19, 0.24]}

particles:
  rising: &rising
    position: [-2.6, -3.4, 0]
    speed: {min: 1.4, max: 1.9}
    drag: 0.4
    gravity: [0.45, 0.3, 0]
    lit: true
    blend: over
  billow:
    <<: *rising
    sprite: smoke
    shape: {type: box, size: [0.12, 0, 0.4]}
    spread: 0 # each keeps its depth, so none pops in front of another
    lifetime: {min: 4.5, max: 6}
    size: {min: 2.2, max: 4.2}
    size_over_life: {0: 0.08, 0.25: 0.42, 1: 1}
    angle: {min: 0, max: 360}
    opacity_over_life: {0: 0, 0.03: 0.95, 0.35: 0.8, 0.65: 0.25, 1: 0}

emitters:
  # The two sides roll outwards, and one lies in the other's shadow.
  sunny:
    kind: billow
    rate: 8
    direction: {min: [-0.3, 1, 0], max: [0.08, 1, 0]}
    spin: {min: 5, max: 30}
    color: [0.42, 0.42, 0.42]
  shaded:
    kind: billow
    rate: 9
    direction: {min: [-0.05, 1, 0], max: [0.35, 1, 0]}
    spin: {min: -30, max: -5}
    color: [0.13, 0.14, 0.155]
  wisps: # a flat fan of faint specks, which the turbulence folds into veils
    kind: rising
    rate: 9000
    direction: {min: [-0.2, 1, 0], max: [0.6, 1, 0]}
    spread: 0
    speed: 1.6
    turbulence: {strength: 0.2, size: 1.1, speed: 0.2, octaves: 3}
    lifetime: 4.5
    order: -1
    size: 0.26
    size_over_life: {0: 0.15, 1: 1}
    color: [0.13, 0.135, 0.145]
    opacity_over_life: {0: 0, 0.2: 0.012, 0.5: 0.018, 1: 0}
