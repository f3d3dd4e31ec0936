import kotlin.math.abs
import kotlin.math.roundToInt
import kotlin.math.sqrt
import org.jvm2spirv.language.Cases

data class Vec(val x: Float, val y: Float = 1f) {
    operator fun plus(other: Vec) = Vec(x + other.x, y + other.y)

    operator fun times(k: Float) = Vec(x * k, y * k)

    val length get() = sqrt(x * x + y * y)
}

@JvmInline
value class Metres(val value: Double) {
    fun doubled() = Metres(value * 2)
}

sealed interface Shape {
    fun sides(): Int = 0
}

class Disc(val radius: Int) : Shape

class Square(val side: Int) : Shape {
    override fun sides() = 4
}

object Nowhere : Shape

enum class Turn(val sign: Int) { LEFT(-1), RIGHT(1) }

private val primes = intArrayOf(2, 3, 5, 7, 11)

private fun Int.squared() = this * this

private tailrec fun gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)

private fun twice(x: Int, f: (Int) -> Int) = f(f(x))

/** Kotlin's idioms, and the calls into its library that they compile to. */
class KotlinCases : Cases(16, 8) {
    companion object {
        const val LIMIT = 5
        val offsets = longArrayOf(10, 20)
    }

    private val reals = floatArrayOf(1.5f, -0f, Float.NaN, 1e30f, -7.25f, 3f, 0.1f, 2.5f)
    private val shapes = arrayOf(Disc(2), Square(3), Nowhere, null)
    private val squares = IntArray(8) { it * it }
    private lateinit var unset: IntArray
    private val held: (Int) -> Int = { it * 3 + 1 }

    override fun compute(number: Int, i: Int): Long = when (number) {
        0 -> ranges(i).toLong()
        1 -> vectors(i)
        2 -> area(shapes[i % 4]).toLong()
        3 -> (shapes[i % 4]?.sides() ?: -1) + offsets[i and 1]
        4 -> shapes[i % 4]!!.sides().toLong()
        5 -> lambdas(i).toLong()
        6 -> arrays(i).toLong()
        7 -> turn(if (i in 2..LIMIT) Turn.LEFT else Turn.RIGHT) * gcd(360, i * 27).toLong()
        8 -> unsigned(i)
        9 -> preconditions(i).toLong()
        10 -> try { primes[i] / (i - 1L) } catch (e: ArithmeticException) { -1L }
        11 -> abs(reals[i]).coerceIn(0.5f, 4f).roundToInt() + bits(Metres(i / 3.0).doubled().value)
        12 -> (shapes[i % 4] as Square).side.toLong()
        13 -> if (i == 3) unset[i].toLong() else 0L
        14 -> Turn.values()[i and 1].sign + offsets.clone()[i and 1] + i.coerceIn(2..i + 1)
        else -> { println("item $i has ${reals[i]}"); 0L }
    }

    private fun ranges(i: Int): Int {
        var sum = 0
        for (k in 0 until i) sum += k.squared()
        for (k in 10 downTo i step 3) sum = sum * 2 + k
        for (k in 1..20 step i + 1) sum -= k
        outer@ for ((index, prime) in primes.withIndex()) {
            for (k in primes.indices) if (k * prime > i + index) continue@outer else sum++
        }
        repeat(i) { sum += squares[it] }
        return sum
    }

    private fun vectors(i: Int): Long {
        var v = Vec(reals[i])
        for (k in 1..3) v = v * 0.5f + v.copy(y = k.toFloat())
        val (x, y) = v
        return bits((x - y + v.length).toDouble()) + if (v == Vec(x, y)) 1 else 0
    }

    private fun area(shape: Shape?) = when (shape) {
        is Disc -> 3 * shape.radius.squared()
        is Square -> shape.side.squared()
        Nowhere -> 0
        null -> -1
    }

    private fun lambdas(i: Int): Int {
        var calls = 0
        val result = twice(i) { calls++; it + calls }
        return twice(result, held) + twice(calls, Int::squared) + i.let { it * 2 }
    }

    private fun arrays(i: Int): Int {
        val own = IntArray(4) { it * i }
        own.fill(7, 1, 2)
        return own.sum() + primes.count { it > i } + primes.fold(i) { a, b -> a * 3 + b } + own.max()
    }

    private fun turn(turn: Turn) = when (turn) {
        Turn.LEFT -> turn.sign * 2
        Turn.RIGHT -> turn.sign
    }

    private fun unsigned(i: Int): Long {
        val u = (-i).toUInt()
        return (u / 7u).toLong() + (u shr 3).countOneBits() + if (u > 5u) 1 else 0
    }

    private fun preconditions(i: Int): Int {
        require(i != 2) { "item $i is not allowed" }
        check(i != LIMIT)
        return i
    }
}
