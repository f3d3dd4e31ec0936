package org.jvm2spirv.core.binding;

import java.util.List;
import java.util.function.ToLongFunction;
import org.jvm2spirv.core.WorkRange;

/** Evaluates the expressions of docs/interface.md, over a whole range. */
final class LaunchExpression {
  private final WorkRange range;
  private final int largestGroup;
  private final ToLongFunction<String> arguments;

  /** {@code largestGroup} stands for a group size that the runtime has yet to choose. */
  LaunchExpression(WorkRange range, int largestGroup, ToLongFunction<String> arguments) {
    this.range = range;
    this.largestGroup = largestGroup;
    this.arguments = arguments;
  }

  /**
   * The value of an expression.
   *
   * @throws ArithmeticException if it has none
   */
  long evaluate(Object expression) {
    if (expression instanceof Long constant) {
      return constant;
    }
    List<?> parts = (List<?>) expression;
    String operator = (String) parts.get(0);
    if (operator.equals("argument")) {
      return arguments.applyAsLong((String) parts.get(1));
    }
    long value = evaluate(parts.get(1));
    return switch (operator) {
      case "select" -> evaluate(parts.get(value != 0 ? 2 : 3));
      case "globalSize" -> range.size((int) value);
      case "localSize" -> range.hasGroups() ? range.group((int) value) : largestGroup;
      case "first" -> 0;
      case "last" -> range.size((int) value) - 1;
      default -> {
        for (Object operand : parts.subList(2, parts.size())) {
          value = apply(operator, value, evaluate(operand));
        }
        yield value;
      }
    };
  }

  private static long apply(String operator, long left, long right) {
    return switch (operator) {
      case "add" -> Math.addExact(left, right);
      case "sub" -> Math.subtractExact(left, right);
      case "mul" -> Math.multiplyExact(left, right);
      case "div" -> right == -1 ? Math.negateExact(left) : left / right;
      case "rem" -> left % right;
      case "min" -> Math.min(left, right);
      case "max" -> Math.max(left, right);
      case "shl" -> shiftLeft(left, right);
      case "shr" -> left >> right;
      case "and" -> left & right;
      case "or" -> left | right;
      case "xor" -> left ^ right;
      case "less" -> left < right ? 1 : 0;
      case "lessEqual" -> left <= right ? 1 : 0;
      case "equal" -> left == right ? 1 : 0;
      case "signed" -> left << -right >> -right;
      case "unsigned" -> left << -right >>> -right;
      default -> throw new IllegalArgumentException("unknown operator " + operator);
    };
  }

  private static long shiftLeft(long value, long count) {
    if (count < 0 || count >= Long.SIZE || value << count >> count != value) {
      throw new ArithmeticException("long overflow");
    }
    return value << count;
  }
}
