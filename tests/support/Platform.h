#pragma once

// What tests ask of the system itself, and cannot have on every one.

#include <QFile>

#ifndef Q_OS_WIN
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace warledger::test {

#ifdef Q_OS_WIN

#define SKIP_ON_WINDOWS(reason) QSKIP(reason)

struct FullDisk {
    explicit FullDisk(qint64) { qFatal("This test needs SKIP_WITHOUT_FULL_DISK()."); }
};

/// A read-only file binds an administrator too.
struct [[maybe_unused]] OrdinaryUser {};

#else

#define SKIP_ON_WINDOWS(reason) static_cast<void>(0)

/// While it lives, the system refuses this process any write past that many bytes of a file.
class FullDisk {
public:
    explicit FullDisk(qint64 bytes) : m_handler(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &m_before);
        const rlimit limit{static_cast<rlim_t>(bytes), m_before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &m_before);
        std::signal(SIGXFSZ, m_handler);
    }
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    void (*m_handler)(int);
    rlimit m_before{};
};

/// While it lives, permissions bind this process even if it is root's.
class OrdinaryUser {
public:
    OrdinaryUser() : m_wasRoot(geteuid() == 0 && setresuid(nobody, nobody, 0) == 0) {}
    ~OrdinaryUser() {
        if (m_wasRoot && setresuid(0, 0, 0) != 0)
            qFatal("cannot become root again");
        prctl(PR_SET_DUMPABLE, 1); // a change of user clears this, and the leak checker needs it
    }
    Q_DISABLE_COPY_MOVE(OrdinaryUser)

private:
    static constexpr uid_t nobody = 65534;
    bool m_wasRoot;
};

#endif

#define SKIP_WITHOUT_FULL_DISK() SKIP_ON_WINDOWS("Windows cannot limit the size of a process's files.")

/// Another name for the file: a symbolic link, or on Windows, where those need privileges, the name in capitals.
inline QString aliasOf(const QString& path, [[maybe_unused]] const QString& link) {
#ifdef Q_OS_WIN
    return path.toUpper();
#else
    return QFile::link(path, link) ? link : QString();
#endif
}

} // namespace warledger::test
