# One lightning strike with no scenery. It lands at the origin, ready to be placed.
duration: 1.5
tonemap: aces
bloom: {strength: 0.9, radius: 0.5}
camera: {position: [0, 2, 17], look_at: [0, 5, 0], fov: 40}

lightning:
  hit:
    from: {min: [-2.5, 11, -1], max: [2.5, 11, 1]}
    to: [0, 0, 0]
    duration: 1.1
    leader: 0.02
    leader_intensity: 0.15
    strokes: 5
    interval: {min: 0.06, max: 0.16}
    afterglow: 0.35
    width: 0.035
    color: "#a8b4ff"
    intensity: 18
    branches: 12
    branch_length: 0.85

emitters:
  sparks:
    parent: hit   # each stroke throws a burst
    burst: 120
    spread: 80
    speed: {min: 1, max: 15}
    gravity: [0, -9, 0]
    drag: 3
    floor: {bounce: 0.35, friction: 0.3}
    lifetime: {min: 0.15, max: 0.9}
    size: {min: 0.006, max: 0.022}
    temperature: 4200
    temperature_over_life: {0: 1, 1: 0.35}
    intensity_over_life: {0: 40, 0.3: 10, 1: 0}
