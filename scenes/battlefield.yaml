# A shot made of other presets: each bolt from the clouds sets off a blast and leaves a fire.
duration: 6
shutter: 0
tonemap: aces
bloom: {strength: 0.45, radius: 0.55}
camera: {position: [0, 2, 22], look_at: [0, 5, 0], fov: 36}
light: {direction: [-0.6, 0.75, 0.1], color: [0.08, 0.09, 0.13], ambient: [0.12, 0.14, 0.24]}

effects:
  sky: clouds
  bolts:
    preset: bolt
    position: [0, 0, -3]
    scale: 1.1
    start: -0.5
    duration: 4.5
    set: {lightning.hit.rate: 1, lightning.hit.region: [17, 0, 4], lightning.hit.flash: 2}
  blasts: {preset: explosion, parent: bolts.hit, scale: {min: 0.7, max: 1}}
  fires: {preset: campfire, parent: bolts.hit, start: 0.3, scale: {min: 1.6, max: 2.2}}
  old_fires:
    preset: campfire
    copies: 9
    shape: {type: box, size: [22, 0, 14]}
    scale: {min: 0.4, max: 1}
