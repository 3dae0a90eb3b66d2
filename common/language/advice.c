/* What to tell someone who writes as in Python, in C or on paper. */
#include "language/parser.h"

struct habit {
    const char *word;
    const char *advice;
};

static const struct habit words[] = {
    {"=", "a comparison is written ==, a name is given by let or where, and no argument has one"},
    {":=", "a name is given by let, as in let m = n-k if m > 0"},
    {":", "a rule is written rule(n -> n-1), and a kind stands before its name, as in list h"},
    {"*", "a list is not unpacked: write gcd(h) for gcd(*h), and a + b for [*a, *b]"},
    {"=>", "the arrow after the state is written ->, and a comparison >="},
    {"=<", "this comparison is written <="},
    {"<>", "this comparison is written !="},
    {"else", "a choice is written a if c else b"},
    {"if", "a choice is written a if c else b, and a condition on a move stands after it"},
    {"elif", "several choices are written a if c else b if d else e"},
    {"when", "a condition is written with if"},
    {"unless", "a condition is written with if not"},
    {"while", "'while' ends a range, as in for k in 1.. while k*k <= n"},
    {"..", "a range follows 'in', as in [k for k in 1..n]"},
    {"to", "a range is written 1..n"},
    {"step", "a range's step is written 1..n by 2"},
    {"for", "a list that is made by 'for' has square brackets, and moves have no brackets"},
    {"mod", "a remainder is written n % 2"},
    {"div", "a quotient is written n // 2"},
    {"xor", "this is a function, as in xor(a, b)"},
    {"is", "a comparison is written =="},
    {"true", "a truth is 1, and a falsehood 0"},
    {"false", "a truth is 1, and a falsehood 0"},
    {"none", "a move that leaves nothing is written [], and a default is a number, such as 1e9"},
    {NULL, NULL},
};

static const struct habit functions[] = {
    {"range", "a range is written 1..n or 1..n by 2, and holds both its ends"},
    {"ceil", "n/2 rounded up is written (n+1)/2, and a/b rounded up (a+b-1)/b"},
    {"floor", "a division rounds down already: write n/2, or n//2"},
    {"round", "a division rounds down: n/2 rounded up is written (n+1)/2"},
    {"int", "a division rounds down already, and the digit c is index(\"0123456789\", c)"},
    {"sqrt", "the square root, rounded down, is isqrt(n)"},
    {"log2", "the logarithm of n, rounded down, is bit_length(n)-1"},
    {"pow", "a power is written a**b"},
    {"mod", "a remainder is written n % 2"},
    {"lcm", "it is a*b/gcd(a, b)"},
    {"lowbit", "the lowest bit of n is n & -n"},
    {"bin", "the number of 1 bits is popcount(n), and bit i is n>>i & 1"},
    {"str", "the digits of n are the list digits(n), and the letter of d is \"0123456789\"[d]"},
    {"ord", "letters compare with <, and the place of c among them is index(\"abc\", c)"},
    {"chr", "letter number i is \"abc\"[i]"},
    {"divmod", "write let q = a//b let r = a%b"},
    {"reduce", "min, max, gcd, xor and sum take a list, as in xor(h)"},
    {"list", "a list is written [x for ...], and sorted() and reversed() give lists already"},
    {"tuple", "a state of several numbers is written (a, b), and a list needs no tuple()"},
    {"set",
     "equal moves count once anyway, and h has no repeats if all(count(h, x) == 1 for x in h)"},
    {"enumerate", "write for i in 0..len(h)-1 let x = h[i]"},
    {"zip", "write for i in 0..len(a)-1, with a[i] and b[i]"},
    {"combinations", "write for j in 0..len(h)-1 for i in 0..j-1, with h[i] and h[j]"},
    {"append", "the list with one more item is h + [x]"},
    {"insert", "the list with x at place i is h[:i] + [x] + h[i:]"},
    {"pop", "the list without item i is h[:i] + h[i+1:]"},
    {"remove", "the list without x is h[:i] + h[i+1:] let i = index(h, x)"},
    {"replace", "write s[:i] + \"b\" + s[i+2:] for i in 0..len(s)-2 if s[i:i+2] == \"aa\""},
    {"startswith", "write s[:len(t)] == t"},
    {"find", "write index(s, t), after the test t in s"},
    {"join", "write join(c for ...)"},
    {"map", "write [x+1 for x in h]"},
    {"filter", "write [x for x in h if x > 0]"},
    {"sort", "it is sorted(h)"},
    {"reverse", "it is reversed(h), or h[::-1]"},
    {NULL, NULL},
};

static const char *look_up(const struct habit *habit, struct span word)
{
    while (habit->word && !span_is(word, habit->word))
        habit++;
    return habit->advice;
}

const char *advice_for_word(struct span word)
{
    return look_up(words, word);
}

const char *advice_for_function(struct span name)
{
    return look_up(functions, name);
}
