# A plasma globe: smooth filaments wander from the electrode to the glass, in a seamless loop.
duration: 6
loop: true
tonemap: aces
bloom: {strength: 1, radius: 0.4}

lightning:
  filaments:
    type: arc
    from: [0, 0, 0]
    to: [0, 3, 0]
    strands: 30
    spread: 180
    rate: 1
    jaggedness: 3
    writhe: 0.06
    writhe_speed: 0.9
    bow: [0, 0.25, 0]   # warm gas rises
    branches: 0
    width: {min: 0.015, max: 0.035}
    taper: -1           # they flare against the glass
    color: "#6870ff"
    color_end: "#d050c0"
    core: 0.15
    sheath: 0.7
    intensity: {min: 0.5, max: 3}

particles:
  fixed: {burst: 1, speed: 0, lifetime: forever}

emitters:
  electrode: {kind: fixed, mesh: sphere, blend: opaque, size: 0.8, color: "#a03080"}
  corona: {kind: fixed, size: 1.4, color: "#ff68d8", intensity: 2}
  glass:   # a shell of faint dots is brightest at its rim, as glass is
    kind: fixed
    burst: 30000
    shape: {type: sphere, radius: 3.05, surface: true}
    size: 0.25
    color: "#7058ff"
    intensity: 0.0013
