# A lightning strike out of a cloud, with sparks where it lands.
duration: 2
tonemap: aces
bloom: {strength: 0.9, radius: 0.5}
camera: {position: [0, -2.2, 11], look_at: [0, 0, 0], fov: 40}
light: {color: black, ambient: [0.08, 0.09, 0.15]}   # the rest comes from the flash

lightning:
  hit:
    from: [-1.3, 5.4, -1.5]
    to: [0.9, -3, 0]
    duration: 1.6
    leader: 0.004
    strokes: 7
    interval: {min: 0.08, max: 0.2}
    afterglow: 0.45
    width: 0.026
    color: "#a8b0ff"
    intensity: 20
    sheath: 0.08
    branches: 14
    branch_length: 0.9
  distant:
    from: [8, 9, -12]
    to: [9.5, -3.8, -14]
    start: 0.08
    duration: 0.5
    color: "#b8a8ff"
    intensity: 5

effects:
  sky: {preset: clouds, position: [0, -3, -1], scale: 0.68, seed: 2}

emitters:
  sparks:
    parent: hit
    trigger: impact   # each stroke throws a burst
    burst: 160
    spread: 80
    speed: {min: 1, max: 13}
    gravity: [0, -7, 0]
    drag: 3
    floor: {position: [0, -3, 0], bounce: 0.35, friction: 0.3}
    lifetime: {min: 0.15, max: 1.4}
    size: {min: 0.004, max: 0.016}
    temperature: 4200
    temperature_over_life: {0: 1, 1: 0.35}
    intensity: 40
    intensity_over_life: {0: 1, 0.3: 0.25, 1: 0}
