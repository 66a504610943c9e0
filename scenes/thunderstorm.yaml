# A storm at night: three new strikes a second light the cloud and the rain, in a seamless loop.
duration: 6
loop: true
tonemap: aces
bloom: {strength: 0.9, radius: 0.5}
camera: {position: [0, 1, 24], look_at: [0, 5.5, 0], fov: 35}
light:   # a moon behind the cloud, which shadows itself and glows round the lightning
  direction: [-0.5, 0.6, -0.6]
  color: [0.2, 0.24, 0.38]
  ambient: [0.08, 0.1, 0.19]
  shadows: true
  density: 0.5

lightning:
  strikes:
    rate: 3
    region: [20, 0, 10]   # each flash moves as a whole, and each end then strays on its own
    from: {min: [-2, 11, -3], max: [2, 11, -3]}
    to: {min: [-1.5, 0, -3], max: [1.5, 0, -3]}
    duration: 0.5
    afterglow: {pick: [0.08, 0.2, 0.4]}
    width: {min: 0.03, max: 0.055}
    color: {pick: ["#a8b4ff", "#c0b0ff", "#b8ccff"]}
    intensity: {min: 10, max: 22}
    flash: 2
    branches: 12
    branch_length: 0.85

effects:
  sky:   # with the haze in the middle and more cloud round it, for a camera on any side
    preset: clouds
    set:
      emitters:
        haze: {position: [0, 8, -3], size: 64, intensity: 0.022}
        cloud: {rate: 30, size: {min: 2.5, max: 5}, color: {pick: ["#777", "#888"]}}
        sheet:   # lightning within the cloud, of which only the light shows
          rate: 2
          position: {min: [-16, 11.5, -7], max: [16, 12.5, 0]}
          speed: 0
          lifetime: {min: 0.25, max: 0.6}
          size: 4
          color: "#b4b8ff"
          intensity: 0.05
          intensity_over_life: {0: 0, 0.06: 1, 0.2: 0.15, 0.3: 0.8, 0.5: 0.1, 0.58: 0.4, 1: 0}
          flash: 400
        outskirts:
          kind: vapour
          rate: 4
          position: {min: [-19, 12, -20], max: [19, 14, 16]}
          size: {min: 6, max: 10}
          angle: {min: 0, max: 360}
          color: {pick: ["#666", "#777"]}

emitters:
  rain:
    rate: 1500
    position: {min: [-13, 11, 4], max: [16, 11, 14]}
    direction: [-0.2, -1, 0]
    spread: 1
    speed: {min: 16, max: 22}
    lifetime: 0.8
    size: 0.015
    intensity: 3
    lit: true
