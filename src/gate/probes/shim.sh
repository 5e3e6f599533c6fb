#!/bin/sh
# Stands in front of node, python and cargo, so that tests stay readable when a script sets NODE_OPTIONS or PYTHONPATH
# itself, or asks cargo to be quiet. It leaves PATH first, or a version manager would find it again.
bin=${0%/*}
probes=${bin%/*}
program=${0##*/}
while case $PATH in *"$bin:"*) true ;; *) false ;; esac; do PATH=${PATH%%"$bin:"*}${PATH#*"$bin:"}; done

case $program in
  node)
    case $NODE_OPTIONS in *"$probes"*) ;; *) export NODE_OPTIONS="--require \"$probes/node.cjs\" $NODE_OPTIONS" ;; esac
    ;;
  cargo)
    inside=
    for word; do
      shift
      case $inside:$word in
        :test) inside=test && set -- "$@" test --no-fail-fast ;;
        test:-q | test:--quiet | test:--no-fail-fast | :-q | :--quiet) ;;
        :[!+-]*) inside=other && set -- "$@" "$word" ;;
        *) set -- "$@" "$word" ;;
      esac
    done
    ;;
  *)
    case $PYTHONPATH in "$probes"*) ;; *) export PYTHONPATH="$probes${PYTHONPATH:+:$PYTHONPATH}" ;; esac
    ;;
esac
exec "$program" "$@"
