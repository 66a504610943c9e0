# An explosion in bullet time: it slows, hangs while the camera circles it, and goes on.
duration: 5
shutter: 0
tonemap: aces
bloom: {strength: 0.15, radius: 0.6}
light: {direction: [-0.6, 0.75, 0.1], color: [1.2, 1.15, 1.1], ambient: [0.1, 0.1, 0.12]}

# From the frame's time to the explosion's. The camera keeps the frame's.
time: {keys: {0: 0, 0.1: 0.09, 0.3: 0.17, 0.6: 0.23, 1: 0.26, 2.8: 0.26, 3: 0.32, 3.2: 0.46, 5: 2.26}}
camera:
  position:
    keys: {0: [-6, 2.4, 11], 0.7: [-4.5, 2.3, 10.5], 1.4: [1.5, 2.2, 9.5], 2.1: [7.5, 2.2, 6.5],
           2.8: [11, 2.5, 1.5], 5: [13, 2.9, -2]}
    path: smooth
  look_at: {keys: {2.8: [0, 2.2, 0], 5: [0, 2.9, 0]}, ease: in_out_sine}

effects:
  blast: explosion
