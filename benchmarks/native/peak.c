// Runs a command, and prints the most memory that it or a child of it held, in KiB.

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int Count, char **Arguments) {
  if (Count < 2)
    return 2;
  pid_t Child = fork();
  if (Child == 0) {
    execvp(Arguments[1], Arguments + 1);
    _exit(127);
  }
  int Status = 1;
  struct rusage Usage;
  if (Child < 0 || wait4(Child, &Status, 0, &Usage) < 0 || Status != 0)
    return 1;
  printf("%ld\n", Usage.ru_maxrss);
  return 0;
}
