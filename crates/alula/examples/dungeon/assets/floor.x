xof 0303txt 0032

template AlulaSurface {
 <7c2e91d4-5b3a-4f68-a0c7-1e84d96b53f2>
 FLOAT roughness;
 FLOAT metallic;
 FLOAT cutoff;
 DWORD blend;
 DWORD cull;
 DWORD wrapU;
 DWORD wrapV;
 DWORD unlit;
 DWORD clockwise;
 DWORD wireframe;
 DWORD pixelated;
 STRING normalMap;
 STRING emissiveMap;
 STRING roughnessMap;
}

template ColorRGBA {
 <35ff44e0-6c7c-11cf-8f52-0040333594a3>
 FLOAT red;
 FLOAT green;
 FLOAT blue;
 FLOAT alpha;
}

template ColorRGB {
 <d3e16e81-7835-11cf-8f52-0040333594a3>
 FLOAT red;
 FLOAT green;
 FLOAT blue;
}

template Material {
 <3d82ab4d-62da-11cf-ab39-0020af71e433>
 ColorRGBA faceColor;
 FLOAT power;
 ColorRGB specularColor;
 ColorRGB emissiveColor;
 [...]
}

template TextureFilename {
 <a42790e1-7810-11cf-8f52-0040333594a3>
 STRING filename;
}

template Frame {
 <3d82ab46-62da-11cf-ab39-0020af71e433>
 [...]
}

template Matrix4x4 {
 <f6f23f45-7686-11cf-8f52-0040333594a3>
 array FLOAT matrix[16];
}

template FrameTransformMatrix {
 <f6f23f41-7686-11cf-8f52-0040333594a3>
 Matrix4x4 frameMatrix;
}

template Vector {
 <3d82ab5e-62da-11cf-ab39-0020af71e433>
 FLOAT x;
 FLOAT y;
 FLOAT z;
}

template MeshFace {
 <3d82ab5f-62da-11cf-ab39-0020af71e433>
 DWORD nFaceVertexIndices;
 array DWORD faceVertexIndices[nFaceVertexIndices];
}

template Mesh {
 <3d82ab44-62da-11cf-ab39-0020af71e433>
 DWORD nVertices;
 array Vector vertices[nVertices];
 DWORD nFaces;
 array MeshFace faces[nFaces];
 [...]
}

template MeshNormals {
 <f6f23f43-7686-11cf-8f52-0040333594a3>
 DWORD nNormals;
 array Vector normals[nNormals];
 DWORD nFaceNormals;
 array MeshFace faceNormals[nFaceNormals];
}

template Coords2d {
 <f6f23f44-7686-11cf-8f52-0040333594a3>
 FLOAT u;
 FLOAT v;
}

template MeshTextureCoords {
 <f6f23f40-7686-11cf-8f52-0040333594a3>
 DWORD nTextureCoords;
 array Coords2d textureCoords[nTextureCoords];
}

template MeshMaterialList {
 <f6f23f42-7686-11cf-8f52-0040333594a3>
 DWORD nMaterials;
 DWORD nFaceIndexes;
 array DWORD faceIndexes[nFaceIndexes];
 [Material <3d82ab4d-62da-11cf-ab39-0020af71e433>]
}

Material flags {
 0.99999994;0.99999994;0.99999994;1.0;;
 46.77306;
 0.275;0.275;0.275;;
 0.0;0.0;0.0;;
 TextureFilename {
  "flags.jpg";
 }
 AlulaSurface {
  0.45;
  0.0;
  0.0;
  0;
  0;
  0;
  0;
  0;
  0;
  0;
  0;
  "flags-normals.jpg";
  "-";
  "-";
 }
}

Material bricks {
 0.99999994;0.99999994;0.99999994;1.0;;
 2.882812;
 0.099999994;0.099999994;0.099999994;;
 0.0;0.0;0.0;;
 TextureFilename {
  "bricks.jpg";
 }
 AlulaSurface {
  0.8;
  0.0;
  0.0;
  0;
  0;
  0;
  0;
  0;
  0;
  0;
  0;
  "bricks-normals.jpg";
  "-";
  "-";
 }
}

Frame merged {
 FrameTransformMatrix {
  1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0;;
 }
 Mesh flags {
  4;
  -1.5;0.0;-1.5;,
  1.5;0.0;-1.5;,
  1.5;0.0;1.5;,
  -1.5;0.0;1.5;;
  2;
  3;0,2,1;,
  3;0,3,2;;
  MeshNormals {
   4;
   0.0;1.0;0.0;,
   0.0;1.0;0.0;,
   0.0;1.0;0.0;,
   0.0;1.0;0.0;;
   2;
   3;0,2,1;,
   3;0,3,2;;
  }
  MeshTextureCoords {
   4;
   -0.5;0.5;,
   0.5;0.5;,
   0.5;-0.5;,
   -0.5;-0.5;;
  }
  MeshMaterialList {
   1;
   2;
   0,0;
   { flags }
  }
 }
 Mesh bricks {
  4;
  -1.5;3.8;1.5;,
  1.5;3.8;1.5;,
  1.5;3.8;-1.5;,
  -1.5;3.8;-1.5;;
  2;
  3;0,2,1;,
  3;0,3,2;;
  MeshNormals {
   4;
   0.0;-1.0;0.0;,
   0.0;-1.0;0.0;,
   0.0;-1.0;0.0;,
   0.0;-1.0;0.0;;
   2;
   3;0,2,1;,
   3;0,3,2;;
  }
  MeshTextureCoords {
   4;
   -0.5;-0.5;,
   0.5;-0.5;,
   0.5;0.5;,
   -0.5;0.5;;
  }
  MeshMaterialList {
   1;
   2;
   0,0;
   { bricks }
  }
 }
}
