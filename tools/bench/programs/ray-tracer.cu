// A ray tracer in classes, operators, templates and lambdas.
#include "bench.h"

struct Vector {
  float X, Y, Z;

  __device__ Vector operator+(const Vector &Other) const {
    return {X + Other.X, Y + Other.Y, Z + Other.Z};
  }
  __device__ Vector operator*(float Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
  __device__ Vector operator-(const Vector &Other) const { return *this + Other * -1; }
  __device__ Vector &operator+=(const Vector &Other) { return *this = *this + Other; }
  __device__ float dot(const Vector &Other) const {
    return X * Other.X + Y * Other.Y + Z * Other.Z;
  }
  __device__ Vector unit() const { return *this * (1 / sqrtf(dot(*this))); }
};

class Ray {
public:
  __device__ Ray(const Vector &From, const Vector &Towards)
      : Origin(From), Direction(Towards.unit()) {}
  __device__ Vector at(float Distance) const { return Origin + Direction * Distance; }
  Vector Origin, Direction;
};

struct Hit {
  float Distance = INFINITY;
  Vector Normal = {}, Colour = {};
  __device__ explicit operator bool() const { return Distance < INFINITY; }
};

template <class Derived> struct Shape {
  Vector Colour;

  __device__ void intersect(const Ray &Path, Hit &Nearest) const {
    const Derived &Self = static_cast<const Derived &>(*this);
    float Distance = Self.distance(Path);
    if (Distance > 0.01f && Distance < Nearest.Distance)
      Nearest = {Distance, Self.normal(Path.at(Distance)), Colour};
  }
};

struct Sphere : Shape<Sphere> {
  Vector Centre;
  float Radius;

  __device__ float distance(const Ray &Path) const {
    Vector Apart = Centre - Path.Origin;
    float Along = Apart.dot(Path.Direction),
          Square = Along * Along - Apart.dot(Apart) + Radius * Radius;
    return Square > 0 ? Along - sqrtf(Square) : -1;
  }
  __device__ Vector normal(const Vector &Point) const { return (Point - Centre).unit(); }
};

struct Floor : Shape<Floor> {
  __device__ float distance(const Ray &Path) const { return -Path.Origin.Y / Path.Direction.Y; }
  __device__ Vector normal(const Vector &) const { return {0, 1, 0}; }
};

template <class Type> struct Span {
  const Type *First;
  int Count;
  __device__ const Type *begin() const { return First; }
  __device__ const Type *end() const { return First + Count; }
};

struct Scene {
  Span<Sphere> Spheres;
  Floor Ground;

  __device__ Hit trace(const Ray &Path) const {
    Hit Nearest;
    auto Visit = [&](const auto &Object) { Object.intersect(Path, Nearest); };
    Visit(Ground);
    for (const Sphere &Each : Spheres)
      Visit(Each);
    return Nearest;
  }
};

template <int Bounces> __global__ void render(Scene World, Vector *Image, int Size) {
  int Column = blockIdx.x * blockDim.x + threadIdx.x, Row = blockIdx.y * blockDim.y + threadIdx.y;
  Ray Path({0, 4, -7}, {(Column + 0.5f) / Size - 0.5f, -(Row + 0.5f) / Size, 1});
  const Vector Sun = Vector{1, 2, -1}.unit();
  Vector Colour = {};
  float Weight = 1;
  for (int Bounce = 0; Bounce < Bounces; ++Bounce, Weight *= 0.4f) {
    Hit Nearest = World.trace(Path);
    if (!Nearest)
      break;
    Vector Point = Path.at(Nearest.Distance);
    float Light = World.trace(Ray(Point, Sun)) ? 0 : fmaxf(Nearest.Normal.dot(Sun), 0);
    Colour += Nearest.Colour * (Weight * (0.2f + Light));
    Path = Ray(Point, Path.Direction - Nearest.Normal * (2 * Path.Direction.dot(Nearest.Normal)));
  }
  Image[Row * Size + Column] = Colour;
}

int main() {
  int Size = scaled(2048, 128), Count = 36;
  Sphere *Spheres = generate<Sphere>(Count, [](int Index) {
    return Sphere{{{Index % 3 / 2.0f, Index % 5 / 4.0f, 0.5f}},
                  {Index % 6 - 2.5f, 0.4f, Index / 6 - 2.5f},
                  0.4f};
  });
  Scene World = {{Spheres, Count}, {{{0.6f, 0.6f, 0.6f}}}};
  float *Image = zeros<float>(3 * Size * Size);
  benchmark(Image, 3 * Size * Size, [=] {
    render<4><<<dim3(Size / 16, Size / 8), dim3(16, 8)>>>(World, (Vector *)Image, Size);
  });
}
