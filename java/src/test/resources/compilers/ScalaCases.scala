import org.jvm2spirv.language.Cases
import scala.annotation.tailrec

final case class Vec(x: Float, y: Float = 1f) {
  def +(other: Vec): Vec = Vec(x + other.x, y + other.y)
  def *(k: Float): Vec = Vec(x * k, y * k)
}

sealed trait Shape { def sides: Int = 0 }
final case class Disc(radius: Int) extends Shape
final case class Square(side: Int) extends Shape { override def sides: Int = super.sides + 4 }
case object Nowhere extends Shape

object Tables {
  val primes: Array[Int] = Array(2, 3, 5, 7, 11)

  @tailrec def gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)

  implicit final class Squaring(private val n: Int) extends AnyVal { def squared: Int = n * n }
}

/** Scala's idioms, and the calls into its library that they compile to. */
class ScalaCases extends Cases(14, 8) {
  import Tables._

  private val reals = Array(1.5f, -0f, Float.NaN, 1e30f, -7.25f, 3f, 0.1f, 2.5f)
  private val shapes: Array[Shape] = Array(Disc(2), Square(3), Nowhere, Disc(-1))
  private val held: Int => Int = _ * 3 + 1

  override def compute(number: Int, i: Int): Long = number match {
    case 0  => whileLoop(i).toLong
    case 1  => forLoops(i).toLong
    case 2  => vectors(i)
    case 3  => area(shapes(i % 4)).toLong + shapes(i % 4).sides
    case 4  => gcd(360, i * 27).toLong + i.squared
    case 5  => twice(i, held).toLong + twice(i, _ + i)
    case 6  => options(i).toLong
    case 7  => tuples(i)
    case 8  => Cases.bits(math.sqrt(math.abs(reals(i).toDouble)).max(1.0)) + (i min 3)
    case 9  => try (primes(i) / (i - 1)).toLong catch { case _: ArithmeticException => -1L }
    case 10 => newArray(i).toLong
    case 11 => overArrays(i).toLong
    case 12 => (Disc(i): @unchecked) match { case Disc(radius) if radius != 3 => radius.toLong }
    case _  => if (i > 5) throw new IllegalArgumentException(s"item $i") else i.toLong
  }

  private def whileLoop(i: Int): Int = {
    var sum = 0
    var k = 0
    while (k < primes.length) {
      if (primes(k) > i) sum += primes(k) << k
      k += 1
    }
    sum
  }

  private def forLoops(i: Int): Int = {
    var sum = 0
    for (k <- 0 until i) sum += k * k
    for (k <- 10 to i by -3) sum = sum * 2 + k
    sum
  }

  private def overArrays(i: Int): Int = {
    var sum = primes.count(_ > i) + primes.sum
    for (prime <- primes) sum = sum * 3 + prime
    for (k <- primes.indices) sum -= k * primes(k)
    sum
  }

  private def vectors(i: Int): Long = {
    var v = Vec(reals(i))
    var k = 0
    while (k < 3) {
      v = v * 0.5f + v.copy(y = k.toFloat)
      k += 1
    }
    Cases.bits((v.x - v.y).toDouble) + (if (v == Vec(v.x, v.y)) 1 else 0)
  }

  private def area(shape: Shape): Int = shape match {
    case Disc(radius) if radius > 0 => 3 * radius.squared
    case Square(side)               => side.squared
    case Nowhere                    => 0
    case _                          => -1
  }

  private def twice(x: Int, f: Int => Int): Int = f(f(x))

  private def options(i: Int): Int = {
    val prime = if (i < primes.length) Some(primes(i)) else None
    prime.map(_ + 1).getOrElse(-1)
  }

  private def tuples(i: Int): Long = {
    val (low, high) = if (i < 4) (i, 10L) else (0, i.toLong)
    high * 100 + low
  }

  private def newArray(i: Int): Int = {
    val own = new Array[Int](4)
    own(i % 4) = i
    own(1) + own(3)
  }
}
