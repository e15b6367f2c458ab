// The section of hertz_ball.yaml, in metres: a ball of radius 1 cm, 10 µm above a block.
SetFactory("OpenCASCADE");
Disk(1) = {0, 0.01001, 0, 0.01};
Rectangle(2) = {0, 0, 0, 0.02, 0.03};
BooleanIntersection(3) = {Surface{1}; Delete;}{Surface{2}; Delete;};
Rectangle(4) = {0, -0.04, 0, 0.04, 0.04};
Physical Surface("ball") = {3};
Physical Surface("block") = {4};
// The two touch within 1.2 mm of the origin, so the cells are small there.
Field[1] = MathEval;
Field[1].F = "0.0004 + 0.2 * Sqrt(x^2 + y^2)";
Background Field = 1;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.RecombineAll = 1;
