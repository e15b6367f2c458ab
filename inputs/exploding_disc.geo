// The mesh of exploding_disc.yaml:  gmsh -2 exploding_disc.geo
size = 0.04;

Point(1) = {0, 0, 0, size};
Point(2) = {1.5, 0, 0, size};
Point(3) = {1.5, 1, 0, size};
Point(4) = {0, 1, 0, size};
Line(1) = {1, 2};
Line(2) = {2, 3};
Line(3) = {3, 4};
Line(4) = {4, 1};
Curve Loop(1) = {1:4};

Point(5) = {0.55, 0.4, 0, size};
Point(6) = {0.7, 0.4, 0, size / 2};
Point(7) = {0.4, 0.4, 0, size / 2};
Circle(5) = {6, 5, 7};
Circle(6) = {7, 5, 6};
Curve Loop(2) = {5, 6};

Plane Surface(1) = {1, 2};
Plane Surface(2) = {2};
Physical Surface("air") = {1};
Physical Surface("disc") = {2};
Physical Curve("walls") = {1:4};
