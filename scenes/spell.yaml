# A spell: a wand draws a ribbon of light, then casts a beam that lands in a shock ring and a flare.
duration: 2.7
bloom: {strength: 0.3, radius: 0.65}
camera: {position: [0, 0.3, 10]}

points:
  wand:
    path: smooth
    keys:
      0: [-1.6, -2.3, 0]
      0.16: [-4.3, -1.9, 1]
      0.32: [-5.2, 0.9, 0]
      0.48: [-3, 2.5, -1]
      0.62: [-1.2, 1.1, 0]
      0.76: [-1.6, -0.9, 1]
      0.9: [-3.1, -1.6, 0.8]
      1.05: [-3.9, -0.9, 0.8]
      3: [-3.7, -0.8, 0.8]
  target: [3.7, 1.2, -1]
  bolt: {keys: {1.2: [-3.88, -0.89, 0.8], 1.34: [3.7, 1.2, -1]}, ease: in_quad}

particles:
  tip: {burst: 1, follow: wand, attach: true, speed: 0}
  ray:
    burst: 1
    start: 1.2
    lifetime: 1.15
    beam: {from: wand, to: bolt}
    size_over_life: {0: 0.5, 0.12: 0.7, 0.16: 1.3, 0.35: 1, 0.75: 0.85, 1: 0}
  hit: {start: 1.34, position: target}
  wave: # a ring that stands across the beam
    start: 1.34
    every: 0.36
    repeats: 2
    position: target
    rotation: [90, -68, 14]
    shape: {type: ring, radius: 0.1}
    direction: outward
    drag: 3
    turbulence: {strength: 0.1, size: 0.5}
    lifetime: {min: 0.6, max: 1}
    opacity_over_life: {keys: {0: 1, 1: 0}, ease: out_quad}

emitters:
  ribbon:
    kind: tip
    burst: 2
    lifetime: 1.75
    size: 0.05
    color: [1.1, 2.4, 3.6]
    trail:
      length: 0.7
      sprite: wisps
      width: 24
      tile: 9
      scroll: 1.3
      twist: 200
      segments: 128
      width_along: {keys: {0: 0.04, 0.3: 0.8, 1: 1.3}, path: smooth}
      color_along: {0: white, 0.35: [0.25, 0.45, 1], 1: [0.9, 0.06, 0.7]}
      opacity_along: {keys: {0: 1, 1: 0}, ease: in_quad}
  star:
    kind: tip
    lifetime: 2.6
    size: 0.16
    color: [0.35, 0.6, 1]
    intensity: 12
    intensity_over_life: {0: 0, 0.04: 0.5, 0.38: 0.6, 0.46: 2, 0.55: 1, 0.85: 0.8, 1: 0}
    flare: {intensity: 0.2, glare: 0.45, streak: 0.7, ghosts: 0}
  glitter:
    follow: wand
    per_distance: 45
    duration: 1.05
    speed: {min: 0, max: 0.8}
    inherit_velocity: 0.04
    drag: 1.5
    gravity: [0, -0.6, 0]
    turbulence: 0.3
    lifetime: {min: 0.5, max: 1.7}
    sprite: star
    size: {pick: [0.03, 0.04, 0.05, 0.06, 0.08, 0.2]}
    color: [2, 3.5, 6]
    color_end: [4, 1, 5]
    twinkle: {amount: 0.8, rate: {min: 3, max: 8}}
    opacity_over_life: {0: 1, 1: 0}

  beam:
    kind: ray
    burst: 2
    size: 1.3
    color: [0.45, 1.1, 3]
    beam: {sprite: plasma, tile: 6, scroll: 1.3, width_along: {0: 0.12, 0.12: 0.7, 0.95: 1, 1: 0.4}}
  coil:
    kind: ray
    burst: 2
    size: 1.9
    color: [0.5, 0.2, 1.6]
    beam:
      sprite: wisps
      tile: 7
      scroll: 1.2
      twist: 540
      spin: -500
      segments: 96
      width_along: {0: 0.05, 0.3: 0.8, 1: 1}
      opacity_along: {0.85: 1, 1: 0}

  flash:
    kind: hit
    burst: 1
    speed: 0
    lifetime: 1.2
    size: 0.6
    color: [0.4, 0.55, 1]
    intensity: 14
    intensity_over_life: {0: 2.5, 0.12: 1, 0.6: 0.6, 0.8: 0.1, 1: 0}
    size_over_life: {0.55: 1, 1: 0.3}
    twinkle: {amount: 0.15, rate: 11}
    flare: {intensity: 0.35, glare: 1, streak: 2.4, ghost_intensity: 2}
  shock:
    kind: wave
    burst: 600
    speed: {min: 6.8, max: 8}
    size: {min: 0.08, max: 0.4}
    color: [0.02, 0.09, 0.35]
    color_end: [0.1, 0.01, 0.3]
    trail: {length: 0.12, segments: 2, opacity: 0.6}
  threads:
    kind: wave
    burst: 1500
    speed: {min: 8.1, max: 8.2}
    size: {min: 0.006, max: 0.02}
    color: [1.5, 4, 9]
    color_end: [4, 0.8, 9]
    trail: {length: 0.03, segments: 1, opacity: 0.25}
  sparks:
    kind: hit
    burst: 220
    rate: 450
    duration: 0.85
    direction: [-1, 0.2, 0]
    spread: 115
    speed: {min: 1.5, max: 11}
    drag: 3
    gravity: [0, -3, 0]
    lifetime: {min: 0.3, max: 0.8}
    size: {min: 0.012, max: 0.035}
    color: [4, 6, 10]
    color_end: [3, 0.4, 4]
    opacity_over_life: {0.4: 1, 1: 0}
    trail: {length: 0.05, segments: 3}
