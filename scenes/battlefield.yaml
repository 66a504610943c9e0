# A shot made of other presets: each bolt from the clouds sets off a blast and leaves a fire.
duration: 6
shutter: 0
tonemap: aces
bloom: {strength: 0.45, radius: 0.55}
camera: {position: [0, 2, 22], look_at: [0, 5, 0], fov: 36}
light: {direction: [-0.6, 0.75, 0.1], color: [0.2, 0.22, 0.3], ambient: [0.12, 0.14, 0.24]}

effects:
  sky: {preset: clouds, position: [0, 0, -3]}
  bolts:
    preset: bolt
    start: -0.5
    duration: 4.5
    set: {lightning.hit.rate: 1, lightning.hit.region: [20, 0, 8], lightning.hit.flash: 0.6}
  blasts: {preset: explosion, parent: bolts.hit, scale: {min: 0.45, max: 0.75}}
  fires: {preset: campfire, parent: bolts.hit, start: 0.3, scale: {min: 1.8, max: 2.6}}
  old_fires:
    preset: campfire
    copies: 7
    shape: {type: box, size: [26, 0, 14]}
    scale: {min: 0.7, max: 1.5}
