"""Prints kernels that are just past each of the compiler's limits, and some just inside them."""


def kernel(name: str, body: str, members: list[str]) -> str:
    head = f"class {name} extends com.aparapi.Kernel {{\n  int[] out;"
    return "\n  ".join([head, f"public void run() {{ {body} }}", *members]) + "\n}"


def chain(name: str, levels: int, step: str) -> str:
    """Each level's method is `step`, in which `next` is the method of the level below."""
    members = [
        f"static int f{i}(int x) {{ return {step.replace('next', f'f{i + 1}')}; }}"
        for i in range(levels - 1)
    ]
    last = f"static int f{levels - 1}(int x) {{ return x * x + 1; }}"
    return kernel(name, "out[0] = f0(out[0]);", [*members, last])


def graph(name: str, width: int) -> str:
    """Reads `width` fields of the kernel, and `width` arrays in each."""
    arrays = [f"a{i}" for i in range(width)]
    nodes = [f"n{i}" for i in range(width)]
    members = [
        f"static final class Node {{ int[] {', '.join(arrays)}; }}",
        f"Node {', '.join(nodes)};",
        f"static int sum(Node n) {{ return {' + '.join(f'n.{a}.length' for a in arrays)}; }}",
    ]
    return kernel(name, " ".join(f"out[0] += sum({n});" for n in nodes), members)


print(chain("Deep", 200, "next(x) + 1"))
print(chain("TooDeep", 201, "next(x) + 1"))
print(chain("Doubling", 40, "next(next(x))"))
print(graph("Wide", 129))
print(kernel("Library", "out[0] = p.stringPropertyNames().size();", ["java.util.Properties p;"]))
