# A storm at night: three new strikes a second light the cloud and the rain, in a seamless loop.
duration: 6
loop: true
tonemap: aces
bloom: {strength: 0.9, radius: 0.5}
camera: {position: [0, 1, 24], look_at: [0, 5.5, 0], fov: 35}
light: {color: black, ambient: [0.12, 0.14, 0.24]}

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
    branches: 12
    branch_length: 0.85

effects:
  sky:   # with the haze in the middle and more cloud round it, for a camera on any side
    preset: clouds
    set:
      emitters:
        haze: {position: [0, 8, -3], size: 64, intensity: 0.022}
        outskirts:
          kind: vapour
          rate: 4
          position: {min: [-19, 12, -20], max: [19, 14, 16]}
          size: {min: 6, max: 10}
          angle: {min: 0, max: 360}
          color: {pick: ["#444", "#666"]}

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
