package bench;

import java.nio.file.Path;
import org.jvm2spirv.core.ComputeDevice;

/**
 * What the benchmarks of one run share.
 *
 * @param home the folder that holds {@code kernels}, {@code native} and {@code aparapi}
 * @param scratch a folder for temporary files
 */
public record Session(ComputeDevice device, Scale scale, Path home, Path scratch, Report report) {}
