package org.jvm2spirv.fuzz.grammar;

import java.util.List;

/**
 * Kernels with barriers. A "phase" is a statement that a whole group runs together. It writes the
 * local memory that it reads, and leaves none in use.
 */
final class GroupRules {
  private static final List<String> TILED = List.of("int", "long", "float", "byte", "boolean");

  private GroupRules() {}

  static void addTo(Grammar grammar) {
    grammar
        .define("group-kernel")
        .rule(
            "kernel.group",
            1,
            "`phase*; %1$s` `exchange; %1$s` %2$s"
                .formatted(ControlRules.PARAMETERS, ControlRules.EMIT_PARAMETERS));
    grammar
        .define("phase")
        .simplest(";")
        .leaf("group.exchange", 1, "`exchange`")
        .rule("group.exchange", 6, "`exchange`")
        .rule("group.divergence", 5, "`statement; enclosed`")
        .rule("group.fault", 3, "`fault; enclosed`")
        .rule(
            "group.ids",
            2,
            "emit(`pick getLocalId getGroupId getLocalSize getNumGroups`(`int` & 1));");
    addExchanges(grammar);
    addUniformControl(grammar);
  }

  private static void addExchanges(Grammar grammar) {
    grammar
        .define("exchange", TILED)
        .simplest(";")
        .rule(
            "local.array",
            6,
            """
            { $TTile[lane()] = `$T`; localBarrier(); emit($TTile[`int` & 7]); localBarrier(); }\
            """)
        .rule(
            "local.passed",
            1,
            """
            { emit(@m($TTile, `$T`)); } --- $T @m($T[] tile, $T value) { tile[lane()] = value;
            localBarrier(); $T next = tile[(lane() + 1) % tile.length];
            localBarrier(); return next; }\
            """);
    grammar
        .define("exchange")
        .rule(
            "local.index-fault",
            2,
            """
            { intTile[lane()] = `int`; localBarrier();
            emit(intTile[lane() + (unit() == 1 ? `pick -1 1` : 0)]); localBarrier(); }\
            """)
        .rule(
            "local.reduction",
            3,
            """
            { floatTile[lane()] = `float`; for (int @s = GROUP / 2; @s > 0; @s >>= 1) {
            localBarrier(); if (lane() < @s) { floatTile[lane()] += floatTile[lane() + @s]; } }
            localBarrier(); emit(floatTile[0]); localBarrier(); }\
            """)
        .rule(
            "local.nested",
            3,
            """
            { squareTile[lane() / 4][lane() % 4] = `double`; localBarrier();
            emit(squareTile[`int` & 1][`int` & 3]); localBarrier(); }\
            """,
            """
            { raggedTile[lane() < 3 ? 0 : 1][lane() < 3 ? lane() : lane() - 3] = `int`;
            localBarrier(); for (int @e : raggedTile[`int` & 1]) { emit(@e); } localBarrier(); }\
            """)
        .rule(
            "group.global-barrier",
            2,
            """
            { exchange[unit() * GROUP + lane()] = `int`; `pick globalBarrier localGlobalBarrier`();
            emit(exchange[unit() * GROUP + (`int` & 7)]); globalBarrier(); }\
            """);
  }

  private static void addUniformControl(Grammar grammar) {
    grammar
        .define("phase")
        .rule(
            "group.loop",
            4,
            """
            for (int @i = 0; @i < `pick small 2 unit()+1`; @i++) {
            `phase*; repeated; counter int @i` `exchange; repeated; counter int @i` }\
            """)
        .rule(
            "group.branch",
            2,
            "if (`pick booleanValue unit()==1 small>2`) { `phase*` }",
            "if (`pick booleanValue unit()==1 small>2`) { `phase` } else { `phase` }")
        .rule(
            "group.vote",
            2,
            """
            for (int @i = 0; @i < 4; @i++) { booleanTile[lane()] = `boolean; repeated`;
            localBarrier(); boolean @stop = booleanTile[@i]; localBarrier();
            if (@stop) { break; } `phase; repeated` }\
            """);
  }
}
