# A 2D game trail: a ball bounces about and sheds small sprites, in pixel units.
duration: 4
loop: true
fps: 60
shutter: 0
tonemap: aces
bloom: {strength: 0.5, radius: 0.3}
# A unit is a pixel of a 320x180 game screen.
camera: {projection: orthographic, height: 180}

points:
  ball: # straight from wall to wall
    keys:
      0: [-152, 0, 0]
      0.3333: [-101.3, 82, 0]
      1: [0, -82, 0]
      1.6667: [101.3, 82, 0]
      2: [152, 0, 0]
      2.3333: [101.3, -82, 0]
      3: [0, 82, 0]
      3.6667: [-101.3, -82, 0]
      4: [-152, 0, 0]

emitters:
  trail:
    follow: ball
    rate: 120
    shape: {type: box, size: [10, 10, 0]}
    speed: 0
    inherit_velocity: -0.1
    lifetime: 0.4
    sprite: star
    angle: {min: 0, max: 90}
    size: 10
    color: [7, 2.6, 0.6]
    intensity: {min: 0.5, max: 1.5}
    opacity_over_life: {0: 1, 1: 0}
  ball:
    follow: ball
    position: [0, 0, 1] # in front of its trail
    attach: true
    burst: 1
    lifetime: forever
    speed: 0
    sprite: disc
    size: 16
    color: "#fff0d0"
    intensity: 2
    blend: over
