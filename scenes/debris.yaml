# Burning debris and sparks, thrown up by a blast.
duration: 3
shutter: 0
tonemap: aces
bloom: {strength: 0.15, radius: 0.6}
camera: {position: [0, 2.9, 13], look_at: [0, 2.9, 0]}
light: {direction: [-0.6, 0.75, 0.1], color: [1.2, 1.15, 1.1], ambient: [0.1, 0.1, 0.12]}

emitters:
  debris:
    burst: 12
    spread: 70
    speed: {min: 11, max: 18}
    drag: 1.2
    gravity: [0, -7, 0]
    floor: {bounce: 0.3, friction: 0.5}
    lifetime: {min: 0.7, max: 1.4}
    mesh: cube
    blend: opaque
    size: {min: [0.02, 0.03, 0.04], max: [0.05, 0.1, 0.16]}
    spin: {min: [-600, -600, -600], max: [600, 600, 600]}
    size_over_life: {0.8: 1, 1: 0}
    lit: true
    color_over_life: {0: [4, 1, 0.1], 0.5: [0.08, 0.04, 0.03]}
  streamers: # the burning trail of each piece
    sprite: smoke
    lit: true
    blend: over
    angle: {min: 0, max: 360}
    spin: {min: -30, max: 30}
    intensity: {min: 0.5, max: 1.3}
    size_over_life: {0: 0.2, 0.03: 0.5, 0.12: 0.75, 1: 1.3}
    parent: debris
    trigger: life
    rate: 130
    speed: 0.15
    lifetime: {min: 0.6, max: 1.6}
    size: {min: 0.25, max: 0.6}
    color_over_life: {0: [6, 2, 0.2], 0.06: [1, 0.2, 0.02], 0.14: [0.07, 0.06, 0.055]}
    opacity_over_life: {0: 0.7, 0.2: 0.25, 1: 0}
  sparks:
    burst: 500
    spread: 90
    speed: {min: 4, max: 26}
    drag: 2
    gravity: [0, -5, 0]
    floor: {}
    lifetime: {min: 0.4, max: 2}
    size: {min: 0.005, max: 0.022}
    temperature: 2600
    temperature_over_life: {0: 1, 1: 0.5}
    intensity_over_life: {0: 14, 1: 0}
    trail: {length: 0.04, segments: 2}
