// Checks an array of objects with boolean, byte, short, long and double fields, some inherited,
// and that a field the kernel never touches keeps its value.
import com.aparapi.Kernel;
import com.aparapi.Range;

public class ObjectArrayMixedFields extends Kernel {
  static class Tagged {
    boolean active;
    long serial;
  }

  static final class Parcel extends Tagged {
    byte hops;
    double mass;
    short zone;
    String label;
  }

  final Parcel[] parcels = new Parcel[40];

  @Override
  public void run() {
    int i = getGlobalId();
    if (parcels[i].active) parcels[i].mass = parcels[i].mass * 0.5 + parcels[i].zone;
    parcels[i].serial = parcels[i].serial + parcels[i].hops;
    parcels[i].hops = (byte) (parcels[i].hops - 100);
    parcels[i].active = parcels[i].zone < 0;
  }

  public static void main(String[] args) {
    ObjectArrayMixedFields k = new ObjectArrayMixedFields();
    for (int i = 0; i < 40; i++) {
      Parcel p = k.parcels[i] = new Parcel();
      p.active = i % 3 == 0;
      p.serial = (long) i << 40;
      p.hops = (byte) -i;
      p.mass = i + 0.25;
      p.zone = (short) (i - 20);
      p.label = "p" + i;
    }
    k.execute(Range.create(40));
    Check.onDevice(k);
    for (int i = 0; i < 40; i++) {
      Parcel p = k.parcels[i];
      Check.same("mass " + i, i % 3 == 0 ? 1.5 * i - 19.875 : i + 0.25, p.mass);
      Check.same("serial " + i, ((long) i << 40) - i, p.serial);
      Check.same("hops " + i, (byte) (-i - 100), p.hops);
      Check.same("active " + i, i < 20, p.active);
      Check.same("label " + i, "p" + i, p.label);
    }
    Check.ok();
  }
}
