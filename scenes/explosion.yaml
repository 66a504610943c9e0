# An explosion: flash, fireball, shock ring, debris and rolling smoke.
duration: 4
shutter: 0
tonemap: aces # takes bright orange to yellow, as film does
bloom: {strength: 0.15, radius: 0.6}
camera: {position: [0, 2.9, 13], look_at: [0, 2.9, 0]} # level, so rising puffs keep their depth
light: {direction: [-0.6, 0.75, 0.1], color: [1.2, 1.15, 1.1], ambient: [0.1, 0.1, 0.12]}

particles:
  puff: # drag stops it within speed / drag, and then it rises at gravity / drag
    sprite: smoke
    lit: true
    blend: over
    angle: {min: 0, max: 360}
    spin: {min: -30, max: 30}
    intensity: {min: 0.5, max: 1.3}
    size_over_life: {0: 0.2, 0.03: 0.5, 0.12: 0.75, 1: 1.3}

emitters:
  flash: # white-hot jets, drawn out along their flight
    burst: 36
    start: -0.03
    spread: 85
    speed: {min: 15, max: 50}
    drag: 12
    lifetime: {min: 0.12, max: 0.24}
    sprite: smoke
    facing: velocity
    stretch: 0.12
    size: {min: 0.6, max: 1.6}
    size_over_life: {0: 0.3, 0.5: 1}
    color_over_life: {0: [120, 80, 45], 0.4: [14, 6, 1.5], 1: [0, 0, 0]}
  fireball: # cools into smoke, each puff in its own time
    kind: puff
    burst: 60
    start: -0.02
    position: [0, 0.5, 0]
    spread: 95
    speed: {min: 5, max: 17}
    drag: 5.5
    gravity: [0, 4.6, 0]
    lifetime: {min: 2.2, max: 4}
    size: {min: 1.8, max: 3.4}
    color_over_life:
      0: [20, 10, 3]
      0.04: [7, 2.2, 0.25]
      0.18: [2.6, 0.6, 0.04]
      0.26: [0.45, 0.1, 0.016]
      0.34: [0.05, 0.03, 0.022]
      1: [0.085, 0.08, 0.078]
    opacity_over_life: {0.5: 1, 1: 0}
  soot: # a dark crust that forms on the outside
    kind: puff
    burst: 30
    start: 0.04
    position: [0, 0.5, 0]
    spread: 90
    speed: {min: 13, max: 19}
    drag: 5.5
    gravity: [0, 4.6, 0]
    lifetime: {min: 3, max: 3.9}
    size: {min: 1.4, max: 2.8}
    color_over_life:
      {0: [3, 0.7, 0.05], 0.04: [0.3, 0.07, 0.02], 0.1: [0.035, 0.026, 0.022], 1: [0.085, 0.08, 0.078]}
    opacity_over_life: {0: 0, 0.08: 0.9, 0.5: 0.9, 1: 0}
  stem: # drawn up behind the fireball
    kind: puff
    burst: 18
    start: 0.1
    position: [0, 0.3, 0]
    shape: {type: disc, radius: 0.5}
    spread: 6
    speed: {min: 0.1, max: 1.9}
    drag: 0.5
    lifetime: {min: 2.8, max: 3.8}
    size: {min: 1.4, max: 2.1}
    color_over_life:
      {0: [5, 1.4, 0.12], 0.12: [0.8, 0.13, 0.02], 0.24: [0.05, 0.04, 0.035], 1: [0.07, 0.07, 0.07]}
    opacity_over_life: {0: 0, 0.06: 0.9, 0.5: 0.6, 1: 0}

effects: # each is a preset too. For a burst in the air, leave out the shockwave
  shockwave: shockwave
  debris: debris
