#include "core/exchange/roster/workbook/Package.h"

#include <QScopeGuard>
#include <zip.h>

namespace warledger::workbook {
namespace {

tl::unexpected<Error> damaged(const char* cause) {
    return fail(fill(Text::tr("The workbook is damaged or incomplete, and cannot be unpacked: %1."), QString(cause)));
}

} // namespace

Result<Package> Package::open(const QByteArray& bytes) {
    Package package;
    package.m_bytes = bytes;
    zip_error_t error;
    zip_error_init(&error);
    const auto release = qScopeGuard([&] { zip_error_fini(&error); });
    zip_source_t* source =
        zip_source_buffer_create(package.m_bytes.constData(), static_cast<zip_uint64_t>(bytes.size()), 0, &error);
    if (zip* archive = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr) {
        package.m_archive.reset(archive, zip_discard);
        return package;
    }
    zip_source_free(source);
    return damaged(zip_error_strerror(&error));
}

bool Package::has(const QString& name) const {
    return zip_name_locate(m_archive.get(), name.toUtf8().constData(), ZIP_FL_NOCASE) >= 0;
}

Result<QByteArray> Package::read(const QString& name) {
    zip_stat_t entry;
    if (zip_stat(m_archive.get(), name.toUtf8().constData(), ZIP_FL_NOCASE, &entry) != 0)
        return fail(fill(Text::tr("The workbook is damaged: its part %1 is missing."), name.left(80)));
    if (entry.size > static_cast<zip_uint64_t>(limits::unpackedBytes - m_unpacked))
        return fail(fill(Text::tr("Unpacked, the workbook is larger than the limit of %1 MB. Copy the roster to a "
                                  "workbook of its own."),
                         limits::unpackedBytes / 1'000'000));
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_archive.get(), entry.index, 0),
                                                                  zip_fclose);
    if (!file)
        return damaged(zip_strerror(m_archive.get()));
    // The stated size may be a lie either way, so memory is taken only for what really comes, and no more than that.
    constexpr qsizetype piece = 1 << 16;
    QByteArray bytes;
    for (zip_int64_t got = 1; got > 0;) {
        const qsizetype before = bytes.size();
        bytes.resize(before + piece);
        got = zip_fread(file.get(), bytes.data() + before, piece);
        if (got < 0)
            return damaged(zip_file_strerror(file.get()));
        bytes.resize(before + got);
        m_unpacked = std::min(m_unpacked + got, limits::unpackedBytes);
        if (static_cast<zip_uint64_t>(bytes.size()) > entry.size)
            return damaged("a part is longer than it says");
    }
    return bytes;
}

} // namespace warledger::workbook
