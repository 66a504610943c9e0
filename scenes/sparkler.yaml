# A sparkler writes a word in the air, led by a table of pen strokes, in a seamless loop.
duration: 5
loop: true
tonemap: aces
bloom: {strength: 0.3, radius: 0.55}
camera: # held by hand
  position: {wiggle: [0.5, 0.25, 0], about: [0, 0, 9], frequency: 0.6}

points:
  pen: {file: sparkler.csv, columns: [x, y], scale: 0.01, path: smooth}
  hand: {wiggle: 0.015, about: pen, frequency: 14}

particles:
  ink: # hangs where it is laid, and cools
    follow: hand
    speed: 0
    lifetime: 4.8
    temperature_over_life: {0: 1, 0.1: 0.7, 0.6: 0.52, 1: 0.36}

emitters:
  stroke:
    kind: ink
    per_distance: 220
    size: {file: sparkler.csv, column: pressure, scale: 0.085, offset: 0.012}
    temperature: 4600
    intensity: 1.3
    intensity_over_life: {0: 4, 0.06: 1.4, 0.8: 0.7, 1: 0}
  glitter:
    kind: ink
    per_distance: 130
    shape: {type: sphere, radius: 0.04}
    speed: {min: 0, max: 0.3}
    drag: 2.5
    gravity: [0, -0.06, 0]
    turbulence: {strength: 0.06, size: 0.5}
    lifetime: {min: 1, max: 4.8}
    size: {min: 0.008, max: 0.022}
    temperature: {min: 3800, max: 5500}
    intensity: {min: 2, max: 12}
    intensity_over_life: {0: 1, 1: 0}
    twinkle: 1
  needles: # the pressure of the pen throws them
    follow: hand
    rate: {file: sparkler.csv, column: pressure, scale: 900, offset: 350}
    speed: {min: 2, max: 10}
    inherit_velocity: 0.4
    drag: 4
    gravity: [0, -2, 0]
    lifetime: {min: 0.08, max: 0.35}
    size: {min: 0.004, max: 0.01}
    temperature: {min: 2600, max: 4000}
    intensity: 9
    trail: {length: 0.1, segments: 3}
  stars: # each needle bursts
    parent: needles
    burst: 4
    speed: {min: 1, max: 3}
    drag: 8
    lifetime: {min: 0.04, max: 0.12}
    size: 0.006
    temperature: 2700
    intensity: 9
    trail: {length: 0.05, segments: 1}
  tip:
    follow: hand
    attach: true
    burst: 1
    lifetime: forever
    speed: 0
    size: 0.18
    temperature: 5200
    intensity: 9
