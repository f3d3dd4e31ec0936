import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.jvm2spirv.Accelerator;

/**
 * Draws a part of the Mandelbrot set. Its complex numbers are records, which a device keeps in
 * registers.
 *
 * <p>Arguments: the PNG to write, and its width.
 */
public final class Mandelbrot {
  private static final int LIMIT = 500;

  record Complex(float re, float im) {
    Complex plus(Complex z) {
      return new Complex(re + z.re, im + z.im);
    }

    Complex times(Complex z) {
      return new Complex(re * z.re - im * z.im, re * z.im + im * z.re);
    }

    float norm() {
      return re * re + im * im;
    }
  }

  final int width;
  final int height;
  final int[] pixels;

  Mandelbrot(int width) {
    this.width = width;
    height = width * 9 / 16;
    pixels = new int[width * height];
  }

  void draw(int row, int column) {
    float scale = 0.01f / width;
    Complex c =
        new Complex(-0.7463f + (column - width / 2) * scale, 0.1102f + (row - height / 2) * scale);
    Complex z = c;
    int steps = 0;
    while (steps < LIMIT && z.norm() < 4) {
      z = z.times(z).plus(c);
      steps++;
    }
    pixels[row * width + column] = colour((float) Math.sqrt((float) steps / LIMIT));
  }

  /** From black through blue and gold to black again, as t goes from 0 to 1. */
  private static int colour(float t) {
    float s = 1 - t;
    return (int) (2400 * s * t * t * t) << 16
        | (int) (3800 * s * s * t * t) << 8
        | (int) (2200 * s * s * s * t);
  }

  void save(File file) throws IOException {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ImageIO.write(image, "png", file);
    System.out.println("wrote " + file);
  }

  public static void main(String[] args) throws IOException {
    Mandelbrot picture = new Mandelbrot(args.length > 1 ? Integer.parseInt(args[1]) : 1920);
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      gpu.range(picture.height, picture.width).forEach(picture::draw);
    }
    picture.save(new File(args.length > 0 ? args[0] : "mandelbrot.png"));
  }
}
