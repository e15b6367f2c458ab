SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 2, 1, 1};
Box(2) = {0.8, 0, 0, 0.4, 0.4, 0.5};
BooleanDifference{Volume{1}; Delete;}{Volume{2}; Delete;}
Mesh.MeshSizeMax = 0.2;
