package org.jvm2spirv.fuzz.grammar;

/**
 * Plain numeric kernels, which invite the optimiser to hoist their checks and to run work-items as
 * vector lanes. {@code g} numbers the work-items from 0 to {@code size - 1}. An "at" is an index
 * into an input, a "step" a loop's counter, and a "target" an index that is the work-item's alone.
 */
final class LoopRules {
  private LoopRules() {}

  static void addTo(Grammar grammar) {
    String body = " `plain-body; pure; returns void; int g`";
    grammar
        .define("plain-kernel-1")
        .rule("kernel.plain", 1, "int g = getGlobalId(); int size = getGlobalSize();" + body);
    grammar
        .define("plain-kernel-2")
        .rule(
            "kernel.plain.2d",
            1,
            """
            int x = getGlobalId(0), y = getGlobalId(1), w = getGlobalSize(0), h = getGlobalSize(1);
            int g = `pick y*w+x y*w+x x*h+y`; int size = w * h;\
            """
                + body.replace("int g", "int g; step x; step y"));
    addBodies(grammar);
    addIndices(grammar);
    addTerms(grammar);
    addUpdates(grammar);
  }

  private static void addBodies(Grammar grammar) {
    String sums = "float sum = 0; int count = 0; `update*; counter float sum; counter int count`";
    grammar
        .define("plain-body")
        .rule("plain.map", 2, "int t = `target`; out[t] = `term`;")
        .rule("plain.accumulate", 8, "int t = `target`; " + sums + " `store`")
        .rule("plain.guard", 3, "if (`guard`) { int t = `target`; " + sums + " `store` }")
        .rule(
            "plain.row",
            2,
            """
            for (int k = 0; k < n; k++) {
            out[`pick g*n+k k*size+g g*n+n-1-k`] = `term; repeated; counter step k`; }\
            """);
    grammar
        .define("target")
        .simplest("g")
        .rule("plain.target", 2, "g")
        .rule("plain.target", 2, "size - 1 - g", "2 * g + 1", "g + offset", "g * stride + offset");
    grammar
        .define("guard")
        .simplest("true")
        .rule("plain.guard", 1, "g < size - n", "g > 0 && g < size - 1", "g % 2 == 0", "ys[g] > 0");
    grammar
        .define("store")
        .simplest("out[t] = sum;")
        .rule("plain.store", 3, "out[t] = sum; counts[t] = count;", "out[t] = sum + count;")
        .rule("plain.store.in-place", 2, "out[t] += sum; counts[t] ^= count;")
        .rule("plain.store.aliased", 2, "out[t] = sum; outAlias[t] += count; out[t] *= 2;")
        .rule(
            "plain.store.partial",
            2,
            "if (sum > 0) { out[t] = sum; } else { counts[t] = count; }",
            "counts[t] = count; if (count < 2) { return; } out[t] = sum;");
  }

  private static void addIndices(Grammar grammar) {
    grammar
        .define("at")
        .simplest("0")
        .rule("plain.index.affine", 6, "g", "g + `pick 1 2 n offset`", "`target`", "n")
        .rule("plain.index.below", 1, "g - 1", "g - n")
        .rule(
            "plain.index.counter",
            20,
            "`use step`",
            "g * n + `use step`",
            "`use step` * size + g",
            "g + `use step`",
            "`use step` * stride + offset",
            "`use step` * n + `use step`",
            "g + n - `use step`")
        .rule(
            "plain.index.clamped",
            2,
            "Math.min(g + 1, size - 1)",
            "Math.max(g - n, 0)",
            "(g + 1) % size",
            "g `pick / >> & %` `pick 2 7 stride`")
        .rule(
            "plain.index.wrapping",
            1,
            "g * 0x40000000 * 4 + g",
            "g + Integer.MAX_VALUE + offset + Integer.MAX_VALUE + 3",
            "(byte) g",
            "(char) (g + offset)",
            "(int) ((long) g * stride)",
            "g * (offset << 30) + g")
        .rule("plain.index.indirect", 3, "links[g]", "links[links[g]] + offset", "ys[g] & 63");
  }

  private static void addTerms(Grammar grammar) {
    grammar
        .define("term")
        .simplest("1f")
        .leaf("plain.load", 6, "xs[`at`]")
        .leaf("plain.load", 1, "(ys[`at`] & 255)", "scale", "xs[xs.length - 1 - g]")
        .rule("plain.arithmetic", 8, "(`term` `pick + - * * /` `term`)")
        .rule(
            "plain.arithmetic",
            2,
            "Math.`pick min max`(`term`, `term`)",
            "(float) Math.sqrt(Math.abs(`term`))",
            "(ys[`at`] / (`pick n stride g+1`))")
        .rule("plain.select", 2, "(`guard` ? `term` : `term`)")
        .rule("plain.any-expression", 1, "(`float` + `term`)");
  }

  private static void addUpdates(Grammar grammar) {
    String body = "{ `update*; repeated; counter step @k` }";
    grammar
        .define("update")
        .simplest(";")
        .leaf("plain.sum", 3, "sum += `term`;", "sum += `term` * `term`;", "count += ys[`at`];")
        .rule("plain.sum", 3, "sum += `term`;", "count = count * 3 + (int) `term`;")
        .rule(
            "plain.loop.uniform",
            10,
            "for (int @k = 0; @k < `pick n n 4 stride`; @k++) " + body,
            "for (int @k = offset; @k <= n; @k += `pick 1 2 stride`) " + body,
            "for (int @k = n - 1; @k >= 0; @k--) " + body,
            "for (int @k = 0; @k != n; @k++) " + body)
        .rule(
            "plain.loop.divergent",
            3,
            "for (int @k = 0; @k < `pick g%5 (ys[g]&3)`; @k++) " + body,
            "for (int @k = 0; @k < n && sum < 2; @k++) " + body)
        .rule(
            "plain.loop.sparse",
            2,
            "for (int @k = starts[g]; @k < starts[g + 1]; @k++) { sum += xs[@k] * `term; repeated`;"
                + " }")
        .rule(
            "plain.loop.exit",
            2,
            """
            for (int @k = 0; @k < n; @k++) { if (`term; repeated; counter step @k` > 1) {
            `pick break continue return`; } `update; repeated; counter step @k` }\
            """)
        .rule("plain.branch", 2, "if (`guard`) { `update*` } else { `update` }")
        .rule(
            "plain.catch",
            1,
            "try { `update*` } catch (ArrayIndexOutOfBoundsException @e) { count--; }");
  }
}
