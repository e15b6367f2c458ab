// The strips of flyer_gap.yaml, in metres: a flyer of 2 mm, a gap of 0.1 mm, and a target of 4 mm.
SetFactory("OpenCASCADE");
Rectangle(1) = {-2.1e-3, 0, 0, 2e-3, 1e-4};
Rectangle(2) = {0, 0, 0, 4e-3, 1e-4};
Transfinite Curve{1, 3} = 41;
Transfinite Curve{5, 7} = 81;
// The two meshes need not match.
Transfinite Curve{2, 4} = 3;
Transfinite Curve{6, 8} = 4;
Transfinite Surface{:};
Recombine Surface{:};
Physical Surface("flyer") = {1};
Physical Surface("target") = {2};
Physical Curve("sides") = {1, 3, 5, 7};
