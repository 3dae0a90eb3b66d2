# Adds up the cmocka and pytest cases in automake's logs. It shows the logs that hold a failure,
# and pytest's reasons for skipping.

# cmocka repeats some results in a summary, so only the first after the start of a case counts.
function read_cmocka_line(line) {
    if (line ~ /^\[ RUN      \]/) {
        count["started"]++
        count["open"] = 1
    } else if (count["open"] && line ~ /^\[ +(OK|SKIPPED|FAILED) +\]/) {
        count["passed"] += line ~ /^\[ +OK/
        count["skipped"] += line ~ /^\[ +SKIPPED/
        count["open"] = 0
    }
}

# As in "=== 1 failed, 12 passed, 2 errors in 0.31s ===". A failure's report may quote another.
function read_pytest_summary(line, words, i) {
    split("", count)
    for (i = split(line, words, /[ ,]+/); i > 1; i--)
        count[words[i]] = words[i - 1]
    count["started"] = count["passed"] + count["skipped"] + count["failed"]
    count["started"] += count["error"] + count["errors"]
}

function tally(file, line, text, ended_well, failures) {
    split("", count)
    while ((getline line <file) > 0) {
        text = text line "\n"
        ended_well = line ~ /PASS .* \(exit status: 0\)$/
        if (line ~ /^=+ [0-9]+ [a-z]+.* in [0-9.]+s.* =+$/)
            read_pytest_summary(line)
        else if (line ~ /^SKIPPED \[[0-9]+\] /)
            print line
        else
            read_cmocka_line(line)
    }
    close(file)

    # A case that started and never ended has failed. So has a program that ran no case, or that
    # failed outside its cases, as when a sanitizer finds a leak at the exit.
    failures = count["started"] - count["passed"] - count["skipped"]
    if (failures == 0 && (!ended_well || count["started"] == 0))
        failures = 1
    if (failures)
        printf "\n---- %s\n%s", file, text
    passed += count["passed"]
    skipped += count["skipped"]
    failed += failures
}

BEGIN {
    for (argument = 1; argument < ARGC; argument++)
        tally(ARGV[argument])
    if (skipped)
        printf "%d skipped\n", skipped
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0
}
