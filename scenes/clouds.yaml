# Storm clouds over misty ground, for lightning to light up, in a seamless loop.
duration: 6
loop: true
tonemap: aces
camera: {position: [0, 1, 24], look_at: [0, 5.5, 0], fov: 35}
light: {direction: [-0.4, 0.5, -0.6], color: [0.9, 1, 1.3], ambient: [0.2, 0.23, 0.36]}

particles:
  vapour:
    sprite: smoke
    blend: over
    lit: true
    speed: 0.1
    lifetime: 12
    opacity_over_life: {0: 0, 0.3: 1, 0.7: 1, 1: 0}

emitters:
  cloud:
    kind: vapour
    rate: 9
    position: {min: [-19, 10.5, -9], max: [19, 13, 3]}
    size: {min: 4, max: 9}
    angle: {min: 0, max: 360}
    color: {pick: ["#444", "#666", "#999"]}
  mist:
    kind: vapour
    rate: 4
    position: {min: [-18, -1.2, -10], max: [18, -0.4, 4]}
    size: [11, 2.6]
    color: "#555"
    opacity: 0.4
  haze: {burst: 1, position: [0, 8, -12], speed: 0, lifetime: forever, size: 70, lit: true,
         intensity: 0.06}
