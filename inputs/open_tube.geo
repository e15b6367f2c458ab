// The section of open_tube.yaml, in metres. The charge and the tube touch, but share no nodes.
SetFactory("OpenCASCADE");
Rectangle(1) = {0, 0, 0, 0.0125, 0.05};
Rectangle(2) = {0.0125, 0, 0, 0.0025, 0.05};
Transfinite Curve{1, 3} = 14;
Transfinite Curve{5, 7} = 4;
Transfinite Curve{2, 4} = 51;
Transfinite Curve{6, 8} = 61;
Transfinite Surface{:};
Recombine Surface{:};
Physical Surface("charge") = {1};
Physical Surface("tube") = {2};
Physical Curve("middle") = {1, 5};
Physical Curve("bore") = {2, 8};
