import org.jvm2spirv.Accelerator
import org.jvm2spirv.Grid

// The same API from Kotlin: lambdas, function values, references and data classes.

data class Extent(val least: Double, val greatest: Double) {
  fun join(other: Extent) = Extent(minOf(least, other.least), maxOf(greatest, other.greatest))
}

fun quarterCircle(x: Double) = 4 / (1 + x * x)

fun Accelerator.integrate(steps: Int, f: (Double) -> Double) =
  range(steps).mapToDouble { f((it + 0.5) / steps) }.sum() / steps

fun main() {
  Accelerator.best().use { gpu ->
    println("on ${gpu.name()}")
    println("pi is about ${Math.round(gpu.integrate(10_000, ::quarterCircle) * 1e6) / 1e6}")

    var scale = 1.0
    scale *= 2
    val values = DoubleArray(64)
    gpu.range(values.size).forEach { values[it] = scale * it }
    gpu.launch(Grid.of(values.size).groups(16)) { item ->
      val tile = item.localDoubles(16)
      tile[item.localId()] = values[item.globalId()]
      item.barrier()
      values[item.globalId()] = tile[15 - item.localId()]
    }
    val none = Extent(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)
    println(gpu.range(20).mapToObj { Extent(values[it], values[it]) }.reduce(none, Extent::join))
  }
}
