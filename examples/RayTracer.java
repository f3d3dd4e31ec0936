import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.jvm2spirv.Accelerator;

/**
 * A ray tracer in natural Java: records for vectors, an interface for shapes, null for a miss. None
 * of it knows about devices.
 *
 * <p>Arguments: the PNG to write, and its width.
 */
public final class RayTracer {
  private static final int BOUNCES = 5;
  private static final int SAMPLES_PER_SIDE = 2;

  /** Keeps a ray from hitting the surface that it leaves. */
  private static final float NEAR = 1e-3f;

  private static final float MISS = Float.POSITIVE_INFINITY;

  record Vec(float x, float y, float z) {
    Vec plus(Vec v) {
      return new Vec(x + v.x, y + v.y, z + v.z);
    }

    Vec minus(Vec v) {
      return new Vec(x - v.x, y - v.y, z - v.z);
    }

    Vec times(float s) {
      return new Vec(x * s, y * s, z * s);
    }

    float dot(Vec v) {
      return x * v.x + y * v.y + z * v.z;
    }

    Vec unit() {
      return times(1 / (float) Math.sqrt(dot(this)));
    }
  }

  record Ray(Vec origin, Vec direction) {
    Vec at(float distance) {
      return origin.plus(direction.times(distance));
    }
  }

  record Material(Vec colour, float mirror) {}

  record Hit(Shape shape, float distance) {}

  interface Shape {
    /** How far along the ray the shape is, or {@link #MISS}. */
    float distance(Ray ray);

    Vec normal(Vec point);

    Material material(Vec point);
  }

  record Sphere(Vec centre, float radius, Material surface) implements Shape {
    @Override
    public float distance(Ray ray) {
      Vec toCentre = centre.minus(ray.origin);
      float along = toCentre.dot(ray.direction);
      float inside = radius * radius - toCentre.dot(toCentre) + along * along;
      return inside < 0 ? MISS : along - (float) Math.sqrt(inside);
    }

    @Override
    public Vec normal(Vec point) {
      return point.minus(centre).unit();
    }

    @Override
    public Material material(Vec point) {
      return surface;
    }
  }

  record Checkerboard(Material light, Material dark) implements Shape {
    @Override
    public float distance(Ray ray) {
      return ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : MISS;
    }

    @Override
    public Vec normal(Vec point) {
      return new Vec(0, 1, 0);
    }

    @Override
    public Material material(Vec point) {
      return ((int) Math.floor(point.x) + (int) Math.floor(point.z)) % 2 == 0 ? light : dark;
    }
  }

  private final Vec eye = new Vec(0, 1.6f, -6);
  private final Vec sun = new Vec(-0.6f, 1, -0.5f).unit();
  private final Shape[] shapes = {
    new Checkerboard(
        new Material(new Vec(0.9f, 0.9f, 0.85f), 0.15f),
        new Material(new Vec(0.08f, 0.1f, 0.15f), 0.15f)),
    new Sphere(new Vec(0, 1.2f, 1), 1.2f, new Material(new Vec(0.9f, 0.9f, 0.9f), 0.8f)),
    new Sphere(new Vec(-2.3f, 0.8f, 0), 0.8f, new Material(new Vec(0.9f, 0.1f, 0.1f), 0.15f)),
    new Sphere(new Vec(2.2f, 0.7f, -0.4f), 0.7f, new Material(new Vec(0.05f, 0.3f, 0.9f), 0.15f)),
    new Sphere(new Vec(0.6f, 0.35f, -1.4f), 0.35f, new Material(new Vec(1, 0.6f, 0.05f), 0.3f)),
  };

  private RayTracer() {}

  private Hit nearest(Ray ray) {
    Hit nearest = null;
    for (Shape shape : shapes) {
      float distance = shape.distance(ray);
      if (distance > NEAR && distance < (nearest == null ? MISS : nearest.distance)) {
        nearest = new Hit(shape, distance);
      }
    }
    return nearest;
  }

  private Vec trace(Ray first) {
    Ray ray = first;
    Vec colour = new Vec(0, 0, 0);
    float weight = 1;
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
      Hit hit = nearest(ray);
      if (hit == null) {
        float up = Math.max(0, ray.direction.y);
        return colour.plus(new Vec(0.7f - 0.6f * up, 0.8f - 0.5f * up, 1).times(weight));
      }
      Vec point = ray.at(hit.distance);
      Vec normal = hit.shape.normal(point);
      Material material = hit.shape.material(point);
      boolean lit = nearest(new Ray(point, sun)) == null;
      float light = 0.15f + (lit ? 0.85f * Math.max(0, normal.dot(sun)) : 0);
      colour = colour.plus(material.colour.times(light * weight * (1 - material.mirror)));
      weight *= material.mirror;
      ray = new Ray(point, ray.direction.minus(normal.times(2 * ray.direction.dot(normal))));
    }
    return colour;
  }

  private int pixel(int row, int column, int width, int height) {
    Vec sum = new Vec(0, 0, 0);
    int samples = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE;
    for (int sample = 0; sample < samples; sample++) {
      float x = column + (sample % SAMPLES_PER_SIDE + 0.5f) / SAMPLES_PER_SIDE;
      float y = row + (sample / SAMPLES_PER_SIDE + 0.5f) / SAMPLES_PER_SIDE;
      Vec direction = new Vec(x - width * 0.5f, height * 0.35f - y, width * 0.8f);
      sum = sum.plus(trace(new Ray(eye, direction.unit())));
    }
    Vec mean = sum.times(1f / samples);
    return channel(mean.x) << 16 | channel(mean.y) << 8 | channel(mean.z);
  }

  private static int channel(float intensity) {
    return (int) (255 * (float) Math.sqrt(Math.min(1, intensity)));
  }

  public static void main(String[] args) throws IOException {
    File file = new File(args.length > 0 ? args[0] : "raytracer.png");
    int width = args.length > 1 ? Integer.parseInt(args[1]) : 1280;
    int height = width * 9 / 16;
    int[] pixels = new int[width * height];
    RayTracer scene = new RayTracer();
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      gpu.range(height, width)
          .forEach(
              (row, column) ->
                  pixels[row * width + column] = scene.pixel(row, column, width, height));
    }
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ImageIO.write(image, "png", file);
    System.out.println("wrote " + file);
  }
}
