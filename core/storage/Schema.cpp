#include "core/storage/Schema.h"

#include "core/storage/Format.h"

namespace warledger::format {
namespace {

Migration running(std::vector<const char*> scripts) {
    return [scripts = std::move(scripts)](sql::Database& database) {
        for (const char* script : scripts)
            database.runScript(script);
    };
}

} // namespace

const Migrations& migrations() {
    static const Migrations all{
        running({schema::version1}),
        running({
            schema::aftermaths,
            schema::rosters,
            schema::war,
            schema::systemOptions,
            schema::keepsakes,
        }),
        running({
            schema::datedFacts,
            schema::feats,
            schema::nameForms,
            schema::circumstances,
            schema::ground,
            schema::ruleSets,
            schema::roads,
            schema::supply,
            schema::post,
        }),
    };
    return all;
}

} // namespace warledger::format
