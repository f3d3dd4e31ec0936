package bench;

import bench.workloads.Add;
import bench.workloads.BlackScholes;
import bench.workloads.Histogram;
import bench.workloads.Mandelbrot;
import bench.workloads.Matmul;
import bench.workloads.NBody;
import bench.workloads.Particles;
import bench.workloads.Reduction;
import bench.workloads.Saxpy;
import bench.workloads.Spmv;
import bench.workloads.Stencil;
import bench.workloads.TiledMatmul;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** The workloads, by name. */
final class Workloads {
  static final Map<String, Function<Scale, Workload>> ALL = new LinkedHashMap<>();

  static {
    ALL.put("add", Add::new);
    ALL.put("saxpy", Saxpy::new);
    ALL.put("matmul", Matmul::new);
    ALL.put("tiled-matmul", TiledMatmul::new);
    ALL.put("nbody", NBody::new);
    ALL.put("black-scholes", BlackScholes::new);
    ALL.put("mandelbrot", Mandelbrot::new);
    ALL.put("stencil", Stencil::new);
    ALL.put("reduction", Reduction::new);
    ALL.put("histogram", Histogram::new);
    ALL.put("spmv", Spmv::new);
    ALL.put("particles", Particles::new);
  }

  private Workloads() {}
}
