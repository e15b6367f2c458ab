// A unit cube of hexahedra beside one of wedges, and a third of tetrahedra that meets the
// hexahedra through pyramids. The .msh files here are this at n = 1:
//   gmsh -3 mixed.geo -setnumber n 1 -format msh22 [-bin]     and likewise msh41
DefineConstant[ n = 2 ];
Point(1) = {0, 0, 0};
edge[] = Extrude {0, 1, 0} { Point{1}; Layers{n}; };
squares[] = Extrude {1, 0, 0} { Curve{edge[1]}; Layers{n}; Recombine; };
triangles[] = Extrude {-1, 0, 0} { Curve{edge[1]}; Layers{n}; };
hexahedra[] = Extrude {0, 0, 1} { Surface{squares[1]}; Layers{n}; Recombine; };
wedges[] = Extrude {0, 0, 1} { Surface{triangles[1]}; Layers{n}; Recombine; };
tetrahedra[] = Extrude {0, 0, 1} { Surface{hexahedra[0]}; };
MeshSize{ PointsOf{ Volume{:}; } } = 1.01 / n;
Mesh.MeshSizeExtendFromBoundary = 0;

Physical Volume("all cells", 1) = {hexahedra[1], wedges[1], tetrahedra[1]};
Physical Volume("hot", 2) = {hexahedra[1]};
Physical Volume(7) = {wedges[1]};
Physical Surface("hot", 2) = {tetrahedra[0]};
Physical Surface("inner", 3) = {hexahedra[0]};
Physical Point("corner", 4) = {1};
