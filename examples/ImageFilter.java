import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import javax.imageio.ImageIO;
import org.jvm2spirv.Accelerator;
import org.jvm2spirv.FloatArray;

/**
 * Turns a picture into a pencil sketch of its edges. The grey image between the two launches never
 * leaves the device.
 *
 * <p>Arguments: the picture to read, and the PNG to write.
 */
public final class ImageFilter {
  /** Sobel's weights across an edge; transposed, they are those along it. */
  private static final float[] WEIGHTS = {-1, 0, 1, -2, 0, 2, -1, 0, 1};

  private ImageFilter() {}

  private static float luminance(int rgb) {
    return 0.2126f * (rgb >> 16 & 0xff) + 0.7152f * (rgb >> 8 & 0xff) + 0.0722f * (rgb & 0xff);
  }

  private static int clamp(int value, int size) {
    return Math.max(0, Math.min(value, size - 1));
  }

  private static void sketch(Accelerator gpu, int[] pixels, int width, int height) {
    try (FloatArray grey =
        gpu.range(pixels.length).mapToFloat(i -> luminance(pixels[i])).toResident()) {
      gpu.range(height, width)
          .forEach(
              (row, column) -> {
                float across = 0;
                float down = 0;
                for (int y = 0; y < 3; y++) {
                  for (int x = 0; x < 3; x++) {
                    float value =
                        grey.get(clamp(row + y - 1, height) * width + clamp(column + x - 1, width));
                    across += WEIGHTS[y * 3 + x] * value;
                    down += WEIGHTS[x * 3 + y] * value;
                  }
                }
                int edge = (int) (float) Math.sqrt(across * across + down * down);
                pixels[row * width + column] = (255 - clamp(edge, 256)) * 0x010101;
              });
    }
  }

  public static void main(String[] args) throws IOException {
    BufferedImage picture = args.length == 2 ? ImageIO.read(new File(args[0])) : null;
    if (picture == null) {
      throw new IllegalArgumentException("usage: ImageFilter PICTURE OUTPUT.png");
    }
    int width = picture.getWidth();
    int height = picture.getHeight();
    int[] pixels = picture.getRGB(0, 0, width, height, null, 0, width);
    try (Accelerator gpu = Accelerator.best()) {
      System.out.println("on " + gpu.name());
      sketch(gpu, pixels, width, height);
    }
    BufferedImage result = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    result.setRGB(0, 0, width, height, pixels, 0, width);
    ImageIO.write(result, "png", new File(args[1]));
    System.out.println("wrote " + args[1]);
  }
}
