# Welding: a flickering arc throws sparks that bounce, burst and cool, in a seamless loop.
duration: 3
loop: true
shutter: 1
tonemap: aces
bloom: {strength: 0.3, radius: 0.6}
camera: {position: [0, 0.9, 2.6], look_at: [0, 0.6, 0], aperture: 0.015}

points:
  tip: [0, 0.7, 0]

particles:
  flicker: # a few lights that beat out of time with one another
    position: tip
    burst: 4
    lifetime: forever
    speed: 0
    twinkle: {amount: 1, rate: {pick: [3, 5, 7, 8, 11, 13]}}
  steel:
    gravity: [0, -9.8, 0]
    drag: {min: 0.5, max: 2}
    floor: {bounce: {min: 0.15, max: 0.5}, friction: 0.25}
    size: {min: 0.001, max: 0.005}
    temperature: {min: 2400, max: 3200}
    temperature_over_life: {0: 1, 1: 0.55}
    intensity_over_life: {0: 120, 0.5: 40, 1: 0}

emitters:
  glint:
    kind: flicker
    sprite: star
    size: {min: 0.25, max: 0.6}
    angle: {min: 5, max: 25}
    color: [0.45, 0.65, 1]
    intensity: {min: 2, max: 4}
  core: {kind: flicker, size: 0.05, color: [0.2, 0.45, 1], intensity: 175}
  sparks: # in spurts
    kind: steel
    position: tip
    rate: {keys: {0: 700, 0.3: 1800, 0.5: 300, 1.2: 2200, 1.4: 300, 2.3: 500, 2.6: 1600, 3: 700}}
    spread: 120
    speed: {min: 0.5, max: 4.5}
    lifetime: {min: 0.2, max: 1.4}
  poppers:
    kind: steel
    position: tip
    rate: 50
    spread: 100
    speed: {min: 2, max: 4.5}
    lifetime: {min: 0.15, max: 0.5}
    intensity_over_life: {0: 120, 1: 60}
  pops: # carbon in the steel bursts a spark into a small star
    kind: steel
    parent: poppers
    burst: 9
    inherit_velocity: 0.4
    speed: {min: 0.6, max: 2}
    lifetime: {min: 0.04, max: 0.1}
    size: 0.002
  fumes: # blue where the arc lights them
    position: tip
    rate: 14
    spread: 20
    speed: {min: 0.25, max: 0.45}
    gravity: [0.08, 0.1, 0]
    lifetime: 2.2
    sprite: smoke
    blend: over
    size: {min: 0.4, max: 0.7}
    size_over_life: {0: 0.12, 1: 1}
    angle: {min: 0, max: 360}
    spin: {min: -50, max: 50}
    color_over_life: {0: [1.5, 2.2, 4], 0.35: [0.3, 0.42, 0.7], 1: [0.15, 0.17, 0.2]}
    opacity_over_life: {0: 0, 0.1: 0.2, 0.5: 0.07, 1: 0}
