%YAML:1.0
---
image_width: 1920
image_height: 1080
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 1.2789335114211115e+03, 0., 9.5397316829598492e+02, 0.,
       1.2789335114211115e+03, 5.4566970708271083e+02, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ 1.0141359353341868e-01, -2.0282718706683736e-01,
       2.1229170624182262e-04, 2.0632481655163346e-04, 0. ]
