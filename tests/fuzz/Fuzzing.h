#pragma once

#include "core/battle/Setup.h"
#include "core/exchange/roster/Roster.h"
#include "core/systems/Registry.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace warledger::fuzzing {

inline const bool hasSystems = (installRuleSystems(), true);

inline void require(bool holds) {
    if (!holds)
        std::abort();
}

inline QByteArray bytesOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

inline const Catalogue& builtIn() {
    static const Catalogue catalogue;
    return catalogue;
}

/// What must hold of any source: a refusal has a cause, a good row is fit to be added, and no row goes in silence.
inline void checkReading(const Result<SourceSheet>& sheet) {
    if (!sheet)
        return require(!sheet.error().message.isEmpty());
    require(std::cmp_equal(sheet->fields.size(), sheet->headings.size()) && !sheet->description().isEmpty());
    const RosterImport roster = interpret(*sheet, {}, builtIn());
    for (const ImportRow& row : roster.rows)
        if (!row.isFaulty())
            require(validateName(row.name()) && (row.isHero ? validate(row.hero.stats) : validate(row.troop.stats)));
    for (const ImportMessage& message : roster.messages)
        require(!message.text.isEmpty() && message.index < std::ssize(roster.rows));
    const bool isLedger = std::ranges::count(sheet->fields, ImportField::Change) > 0;
    require(roster.rows.empty() ? !roster.texts(Severity::Error).isEmpty()
                                : isLedger || roster.rows.size() + roster.messages.size() >= sheet->rows.size());
}

} // namespace warledger::fuzzing
