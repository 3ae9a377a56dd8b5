/* Preloaded into the server, this makes each sync take as long as it might on an SD card. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) {
    usleep(SYNC_MICROSECONDS);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) {
    usleep(SYNC_MICROSECONDS);
    return syscall(SYS_fdatasync, file);
}
