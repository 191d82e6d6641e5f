# curl's own --retry cannot tell a 409 from a 400, so a sound client needs a loop around it.
key=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
for pause in 0.2 0.4 0.8 0; do
  answer=$(curl -s -o /dev/null --max-time 3 --retry 0 -w '%{http_code} %header{retry-after}' \
    -H "Idempotency-Key: $key" -d '{"amount": 100}' "$RIPROVA_URL")
  case $answer in
    2*) exit 0 ;;
    409* | 429* | 5* | 000*) ;;
    *) exit 1 ;;
  esac
  case $answer in
    *' ') sleep $pause ;;
    *) sleep 4 ;;
  esac
done
exit 1
