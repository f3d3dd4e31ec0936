/**
 * A grammar of kernels that compile, end and have no races, and the trees that it derives.
 *
 * <p>A rule is a template of Java text. In it, {@code @name} is a name that is new at each use of
 * the rule, {@code $T} and {@code $B} are a primitive type and its box, and what follows {@code
 * ---} goes into the kernel's class. A template that says {@code this} is used only where the
 * kernel is in scope. Backquotes enclose a hole:
 *
 * <table>
 *   <caption>Holes</caption>
 *   <tr><td>{@code `int`}<td>any expansion of that symbol
 *   <tr><td>{@code `statement*`}<td>one or more
 *   <tr><td>{@code `use int`}, {@code `var int`}<td>a variable in scope; one that may be assigned
 *   <tr><td>{@code `pick + - *`}<td>one of the words
 *   <tr><td>{@code `literal int`}<td>a constant
 *   <tr><td>{@code `label`}<td>the label of an enclosing loop
 *   <tr><td>{@code `result`}<td>what the enclosing method returns
 *   <tr><td>{@code `once`}<td>nothing, but the rule is not used in a loop
 * </table>
 *
 * <p>After a symbol, semicolons separate the changes to its {@link
 * org.jvm2spirv.fuzz.grammar.Scope}, as in {@code `statement*; loop @outer; counter int @i`}.
 *
 * <p>A shrinker may drop or simplify whatever fills a hole. So what keeps a kernel finite and free
 * of races, such as a loop's bound or the index of a store, belongs in the template.
 */
package org.jvm2spirv.fuzz.grammar;
